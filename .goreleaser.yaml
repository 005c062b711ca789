version: 2
project_name: parley

before:
  hooks:
    - go run ./cmd/tools/manual build

builds:
  - main: ./cmd/parley
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - LICENSE
      - README.md
      - docs/*
      - { src: build/completions/*, dst: completions }
      - { src: build/man/*, dst: man }

checksum:
  name_template: checksums.txt
