version: "2"

linters:
  enable:
    - vixvet
  settings:
    custom:
      vixvet:
        type: module
        description: Checks a game's systems and gameplay modules.
        settings:
          disable: [] # rules to switch off, such as [VXS0903, "VXS095*"]

# By default golangci-lint hides repeated findings, and all but the first on a line.
issues:
  uniq-by-line: false
  max-same-issues: 0
  max-issues-per-linter: 0
