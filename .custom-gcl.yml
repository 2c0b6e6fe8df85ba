# "golangci-lint custom" reads this file and builds ./custom-gcl, which has the vixvet linter.
# To use it in a game, copy it there and make path name your clone of vixvet.
version: v2.15.0
plugins:
  - module: github.com/vixvet/vixvet
    import: github.com/vixvet/vixvet/golangci
    path: .
