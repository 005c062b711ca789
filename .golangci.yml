version: "2"

run:
  timeout: 15m
  allow-serial-runners: true

linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - durationcheck
    - errname
    - errorlint
    - exhaustive
    - forbidigo
    - gocognit
    - gocritic
    - intrange
    - lll
    - nolintlint
    - revive
    - thelper
    - unconvert
    - unparam
    - usetesting
    - wastedassign
  settings:
    errcheck:
      # Printing to a terminal or a buffer has no one left to report to.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    exhaustive:
      default-signifies-exhaustive: true
    gocognit:
      min-complexity: 30
    lll:
      line-length: 120
      tab-width: 4
    forbidigo:
      forbid:
        - pattern: ^time\.(Now|Since|Until)$
          msg: pure packages are handed the time
    nolintlint:
      require-explanation: true
      require-specific: true
    depguard:
      # Imports point one way: cmd, ui, model, contract.
      rules:
        contract:
          files: ["${config-path}/contract/**"]
          deny:
            - { pkg: parley/model, desc: contract is the lowest layer }
            - { pkg: parley/ui, desc: contract is the lowest layer }
            - { pkg: parley/cmd, desc: contract is the lowest layer }
        model:
          files: ["${config-path}/model/**"]
          deny:
            - { pkg: parley/ui, desc: model knows no front end }
            - { pkg: parley/cmd, desc: model knows no front end }
            - { pkg: github.com/charmbracelet, desc: model knows no terminal }
        ui:
          files: ["${config-path}/ui/**"]
          deny:
            - { pkg: parley/cmd, desc: ui knows no other front end }
        pure:
          files:
            - "${config-path}/contract/**"
            - "${config-path}/model/*.go"
            - "${config-path}/model/{agenttext,config,grouping,sanitize}/*.go"
            - "!$test"
          deny:
            - { pkg: os, desc: pure packages touch no disk or process }
            - { pkg: parley/model/workspace, desc: pure packages touch no disk }
            - { pkg: parley/model/disk, desc: pure packages touch no disk }
            - { pkg: parley/model/git, desc: pure packages touch no git }
            - { pkg: github.com/charmbracelet, desc: pure packages touch no terminal }
        offline:
          files: ["$all", "!**/cmd/tools/clients/**"] # Its scripted model listens on loopback.
          deny:
            - { pkg: net/http, desc: Parley opens no network connection }
  exclusions:
    rules:
      - linters: [forbidigo]
        path-except: ^(contract/|model/[^/]+\.go$|model/(agenttext|config|grouping|sanitize)/)

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofmt]
