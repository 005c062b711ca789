handoff_version: 1
work_item: sprint-2
producer: scripted generator
base_commit: "4f6b35e"
summary: "Build 2. Put right what the grade failed."
scope:
  requirement: "Sprint 2: The reading list page"
  owned_paths: ["web/**"]
  forbidden_paths: ["store/**"]
assumptions:
  - Entries keep their two fields
evidence: not applicable, since the page is checked by hand
integration_state:
  applied_to_base: true
  adjacent_changes_combined: true
  shared_seam_verified: true
residual_risk:
  - Tried with three entries only
acceptance:
  owner: the person
  next_gate: Review by the person
