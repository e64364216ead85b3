# The ZIP of the app that `scripts/package macos` has staged and signed.
version: 2
project_name: lifefield
dist: target/staging/made
snapshot:
  version_template: "{{ .Env.VERSION }}"

builds:
  - builder: rust
    skip: true

archives:
  - name_template: "lifefield-{{ .Version }}-macos-arm64"
    meta: true
    formats: [zip]
    files:
      - src: target/staging/files/Lifefield.app
        dst: Lifefield.app

checksum:
  disable: true
