verify:
  setup: "false"
rules:
  - match: sprint-3-qa.md
    role: context
