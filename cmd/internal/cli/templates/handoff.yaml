handoff_version: 1
work_item: {id}
producer: generator
base_commit: {base}
scope:
  requirement: {requirement}
  owned_paths:{owned}
  forbidden_paths:{forbidden}
assumptions:
  - "<what you took for granted, or: not applicable>"
evidence:{evidence}
integration_state:
  applied_to_base: {applied}
  adjacent_changes_combined: false
  shared_seam_verified: false
residual_risk:
  - "<what could still be wrong, or: not applicable>"
acceptance:
  owner: "<who accepts that risk>"
  next_gate: "<the next check that this work must pass>"
