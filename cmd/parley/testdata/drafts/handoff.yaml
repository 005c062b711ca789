handoff_version: 1
work_item: sprint-1
producer: generator
base_commit: HEAD
scope:
  requirement: Bookmarks
  owned_paths: [src/**]
  forbidden_paths: [vendor/**]
assumptions: [One user at a time]
evidence:
  - command: test -f src/save.txt
    exit_status: 0
    result: the file is there
integration_state:
  applied_to_base: true
  adjacent_changes_combined: true
  shared_seam_verified: true
residual_risk: [Long lists are not measured]
acceptance:
  owner: the person
  next_gate: review
