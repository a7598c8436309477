version: "2"

run:
  build-tags: [stack]
  timeout: 30m

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

linters:
  default: standard
  enable:
    - asasalint
    - bidichk
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - gocheckcompilerdirectives
    - gocritic
    - intrange
    - makezero
    - modernize
    - nilerr
    - nilnesserr
    - nolintlint
    - nosprintfhostport
    - reassign
    - revive
    - rowserrcheck
    - unconvert
    - usestdlibvars
    - usetesting
    - wastedassign

  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: context-keys-type
        - name: dot-imports
        - name: error-naming
        - name: error-return
        - name: indent-error-flow
        - name: receiver-naming
        - name: superfluous-else
        - name: time-equal
        - name: unreachable-code
        - name: var-naming
          arguments: [[], [], [{ skip-package-name-checks: true }]]
        - name: file-length-limit
          arguments: [{ max: 450 }]

    # Tests may put several roles together; the product's code may not.
    depguard:
      rules:
        student:
          files: ["${base-path}/student/**", "!$test"]
          deny:
            - { pkg: zhiyuan/admin, desc: &apart the four roles never import each other }
            - { pkg: zhiyuan/consumer, desc: *apart }
            - { pkg: zhiyuan/reconciler, desc: *apart }
        admin:
          files: ["${base-path}/admin/**", "!$test"]
          deny:
            - { pkg: zhiyuan/student, desc: *apart }
            - { pkg: zhiyuan/consumer, desc: *apart }
            - { pkg: zhiyuan/reconciler, desc: *apart }
        consumer:
          files: ["${base-path}/consumer/**", "!$test"]
          deny:
            - { pkg: zhiyuan/student, desc: *apart }
            - { pkg: zhiyuan/admin, desc: *apart }
            - { pkg: zhiyuan/reconciler, desc: *apart }
        reconciler:
          files: ["${base-path}/reconciler/**", "!$test"]
          deny:
            - { pkg: zhiyuan/student, desc: *apart }
            - { pkg: zhiyuan/admin, desc: *apart }
            - { pkg: zhiyuan/consumer, desc: *apart }
        domain:
          files: ["${base-path}/internal/filing/**", "${base-path}/internal/ledger/*.go", "!$test"]
          list-mode: strict
          allow:
            - $gostd
            - zhiyuan/internal/filing
            - zhiyuan/internal/keys
            - golang.org/x/text
            - github.com/goccy/go-json
            - github.com/klauspost/compress
          deny:
            - { pkg: database/sql, desc: &pure the rules and the ledger import no adapter }
            - { pkg: net/http, desc: *pure }

  exclusions:
    presets: [std-error-handling, common-false-positives]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [zhiyuan]
