version: "2"
linters:
  default: standard
  enable: [bodyclose, copyloopvar, depguard, errorlint, gochecknoinits, lll, misspell, nolintlint, rowserrcheck, unconvert, usestdlibvars]
  settings:
    lll:
      line-length: 120
      tab-width: 4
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
      - path: _(test|templ)\.go$
        linters: [lll]
      # A string literal of 70 characters or more stays whole, so that it can be searched for.
      # The first half skips earlier literals, or the code between two of them would count as one.
      - source: '^([^"`]|"(\\.|[^"\\])*"|`[^`]*`)*("(\\.|[^"\\]){70,}"|`[^`]{70,}`)'
        linters: [lll]
      # A struct tag cannot be broken.
      - source: '`\w+:"[^`]*"`'
        linters: [lll]
      # Sentences for assistants, in raw strings of several lines. No line of code starts with a capital.
      - path: web/assistant/(kind_describe|server)\.go$
        source: '^(const instructions = `|[A-Z])'
        linters: [lll]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
