version: "2"
run:
  build-tags:
    - readers
    - registers
linters:
  default: standard
  enable:
    - errorlint
    - gocritic
    - lll
    - misspell
    - nilerr
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    lll:
      line-length: 120
      tab-width: 4
    revive:
      rules:
        - name: exported
        - name: package-comments
        - name: var-naming
        - name: error-strings
        - name: indent-error-flow
        - name: unused-parameter
        - name: redefines-builtin-id
  exclusions:
    generated: strict
    rules:
      - linters: [lll] # a struct's tag cannot be broken
        source: '(help|doc):"'
      - linters: [lll] # nor can a line of a test's data
        path: _test\.go
        source: '^\s*(\w+ += |"\w+": +)?[`"]|^\w+ = \{'
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable:
    - gofmt
