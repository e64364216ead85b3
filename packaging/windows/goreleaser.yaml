# The ZIP, made from what `scripts/package windows` has staged.
version: 2
project_name: lifefield
dist: target/staging/made
snapshot:
  version_template: "{{ .Env.VERSION }}"

builds:
  - builder: rust
    skip: true

archives:
  - name_template: "lifefield-{{ .Version }}-windows-x86_64"
    meta: true
    formats: [zip]
    wrap_in_directory: true
    files:
      - src: target/staging/files/lifefield.exe
        strip_parent: true
      - src: packaging/windows/associate-patterns.cmd
        strip_parent: true
      - src: target/staging/files/doc
        dst: .

checksum:
  disable: true
