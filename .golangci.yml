# This needs a golangci-lint that has the plugin: see tools/golangci-lint and .custom-gcl.yml.
version: "2"

linters:
  default: standard
  enable:
    - bidichk
    - copyloopvar
    - durationcheck
    - errorlint
    - gocheckcompilerdirectives
    - makezero
    - nolintlint
    - reassign
    - usestdlibvars
    - vixvet
    - wastedassign
  settings:
    custom:
      vixvet:
        type: module
        description: Checks a game's systems and gameplay modules.
  exclusions:
    rules:
      - path: ^examples/mistakes/
        linters: [vixvet]

formatters:
  enable:
    - gofmt

issues:
  uniq-by-line: false
  max-same-issues: 0
  max-issues-per-linter: 0
