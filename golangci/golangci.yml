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
          strict: false # true also reports wiring that could not be checked
          disable: [] # rules to switch off, such as [VXS0903, "VXS095*"]

# By default golangci-lint hides repeated findings, and all but the first on a line.
issues:
  uniq-by-line: false
  max-same-issues: 0
  max-issues-per-linter: 0

  # With --new-from-rev or the like, it also hides findings on lines that did not change. A mistake in
  # the wiring often shows on such a line. This setting uncovers those in changed files; for the rest, also run
  #   custom-gcl run --enable-only=vixvet --new=false --new-from-rev= --new-from-merge-base=
  whole-files: true
