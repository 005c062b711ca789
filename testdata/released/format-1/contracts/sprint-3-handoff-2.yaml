handoff_version: 1
work_item: sprint-3
producer: scripted generator
base_commit: "59dbe64"
summary: "Build 2. Quote titles, and put the store back as it was."
scope:
  requirement: "Sprint 3: Export to CSV"
  owned_paths: ["export/**"]
  forbidden_paths: ["store/**"]
assumptions:
  - Entries keep their two fields
evidence:
  - command: "sh export/test.sh header"
    exit_status: 0
    result: ok
  - command: "sh export/test.sh rows"
    exit_status: 0
    result: ok
  - command: "sh export/test.sh columns"
    exit_status: 0
    result: ok
integration_state:
  applied_to_base: true
  adjacent_changes_combined: true
  shared_seam_verified: true
residual_risk:
  - Tried with three entries only
acceptance:
  owner: the person
  next_gate: Review by the person
