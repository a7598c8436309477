version: "2"

run:
  build-tags: [stack]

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
        # The layers of docs/architecture.md. Each rule covers one layer and all those below it.
        below-the-wiring:
          files: ["$all", "!$test", "!${base-path}/cmd/**", "!${base-path}/bench/**", "!${base-path}/test/**", "!**/*test/*.go"]
          deny:
            - { pkg: zhiyuan/internal/demo, desc: &down imports run down the layers }
            - { pkg: zhiyuan/web, desc: *down }
            - { pkg: zhiyuan/bench, desc: &testing the product imports nothing that serves its tests }
            - { pkg: zhiyuan/test, desc: *testing }
            - { pkg: zhiyuan/internal/sitetest, desc: *testing }
        below-the-roles:
          files: ["${base-path}/{api,partition,internal,web}/**", "!$test", "!${base-path}/internal/{demo,sitetest}/**"]
          deny:
            - { pkg: zhiyuan/student, desc: *down }
            - { pkg: zhiyuan/admin, desc: *down }
            - { pkg: zhiyuan/consumer, desc: *down }
            - { pkg: zhiyuan/reconciler, desc: *down }
        # A store that imported a backing would be a cycle, which the compiler refuses.
        backings-and-stores:
          files: ["${base-path}/{partition,internal/embedded,internal/records,internal/broker}/**", "!$test"]
          deny:
            - { pkg: zhiyuan/api, desc: *down }
            - { pkg: zhiyuan/internal/site, desc: *down }
            - { pkg: zhiyuan/internal/search, desc: *down }
            - { pkg: zhiyuan/internal/backup, desc: *down }
            - { pkg: zhiyuan/internal/doctor, desc: *down }
            - { pkg: zhiyuan/internal/monitor, desc: *down }
        domain:
          files: ["${base-path}/internal/filing/**", "${base-path}/internal/ledger/*.go", "!$test"]
          list-mode: strict
          allow:
            - $gostd
            - zhiyuan/internal/filing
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
