version: "2"
linters:
  default: standard
  enable: [bodyclose, copyloopvar, depguard, errorlint, gochecknoinits, misspell, nolintlint, rowserrcheck, unconvert, usestdlibvars]
  settings:
    misspell:
      mode: restricted # Comments only: many strings are Polish.
    depguard:
      rules:
        pure:
          files: ["**/db/model/**", "**/publish/render/**", "**/publish/api/**", "**/publish/ledger/**", "**/views/**", "!$test"]
          deny:
            - { pkg: os, desc: this package does no I/O }
            - { pkg: net$, desc: this package does no I/O }
            - { pkg: github.com/imprint-cms/imprint/db$, desc: this package never imports the store }
            - { pkg: github.com/imprint-cms/imprint/publish$, desc: this package never imports the store }
            - { pkg: github.com/imprint-cms/imprint/publish/bucket, desc: this package does no I/O }
            - { pkg: github.com/imprint-cms/imprint/web, desc: this package never imports web }
        edge:
          files: ["**/web/edge/*.go", "!$test"]
          list-mode: lax
          allow:
            - github.com/imprint-cms/imprint/publish/release
            - github.com/imprint-cms/imprint/publish/bucket
            - github.com/imprint-cms/imprint/publish/inbox
            - github.com/imprint-cms/imprint/db/memo
          deny:
            - { pkg: github.com/imprint-cms/imprint, desc: the edge knows only the bucket and the inbox }
        sql:
          files: ["$all", "!**/db/*.go", "!$test"]
          deny:
            - { pkg: database/sql, desc: only package db speaks SQL }
            - { pkg: modernc.org/sqlite, desc: only package db speaks SQL }
        site-views:
          files: ["**/views/site/**"]
          deny:
            - { pkg: github.com/imprint-cms/imprint/views/admin, desc: the two sets of views never import each other }
        admin-views:
          files: ["**/views/admin/**"]
          deny:
            - { pkg: github.com/imprint-cms/imprint/views/site, desc: the two sets of views never import each other }
  exclusions:
    # Templates can break the import rules too, so their generated code is linted for those alone.
    generated: disable
    rules:
      - path: _templ\.go$
        linters: [copyloopvar, errcheck, errorlint, ineffassign, misspell, staticcheck, unconvert, unused]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
