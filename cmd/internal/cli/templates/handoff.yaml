# Fill in what stands in angle brackets. All of this is a claim, which Parley checks against git.
handoff_version: 1
work_item: {id}
producer: generator
# The commit that the work started from.
base_commit: {base}
scope:
  requirement: {requirement}
  # The files that you changed. Undo any change that the terms do not allow.
  owned_paths:{owned}
  # The files that you were to leave alone.
  forbidden_paths:{forbidden}
assumptions:
  - "<what you took for granted, or: not applicable>"
# Each command that you ran, with its real exit status. Leave null where you did not run it.
evidence:{evidence}
integration_state:
  # True if the change sits on base_commit.
  applied_to_base: {applied}
  # True only if you tested it together with other work in progress.
  adjacent_changes_combined: false
  # True only if you tested the interfaces that it shares with that work.
  shared_seam_verified: false
residual_risk:
  - "<what could still be wrong, or: not applicable>"
acceptance:
  owner: "<who accepts that risk, such as: the person who signed>"
  next_gate: "<the next check that this work must pass, such as: the evaluator's grade>"
