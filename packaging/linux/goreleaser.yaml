# The .deb and the portable archive, made from what `scripts/package linux` has staged.
version: 2
project_name: lifefield
dist: target/staging/made
snapshot:
  version_template: "{{ .Env.VERSION }}"

# GoReleaser makes a .deb only for a program that it has built. The script has built it, so this step only copies it.
builds:
  - builder: rust
    tool: "true"
    dir: target/staging/files
    flags: [--package=lifefield]
    targets: [x86_64-unknown-linux-gnu]
    binary: lifefield

archives:
  - name_template: "lifefield-{{ .Version }}-linux-x86_64"
    meta: true
    formats: [tar.gz]
    wrap_in_directory: true
    files:
      - src: target/staging/files/target/x86_64-unknown-linux-gnu/release/lifefield
        dst: bin/lifefield
        info: &owned_by_root { owner: root, group: root }
      - src: target/staging/files/share
        dst: share
        info: *owned_by_root

nfpms:
  - file_name_template: "{{ .ConventionalFileName }}"
    formats: [deb]
    maintainer: The Lifefield contributors
    section: science
    priority: optional
    license: MIT OR Apache-2.0
    description: |-
      explorer for very large Game of Life worlds
      Lifefield runs Conway's Game of Life and many other cellular automata on the
      GPU or on all cores, and opens Golly's files. The same window plays the
      Calabash Brothers battles.
    # Only the first two are linked. The others are loaded at run time, so no tool can find them.
    dependencies:
      - libc6 (>= @GLIBC_VERSION@)
      - libgcc-s1
      # The window, on X11 and on Wayland
      - libx11-6
      - libx11-xcb1
      - libxcb1
      - libxcursor1
      - libxi6
      - libxkbcommon0
      - libxkbcommon-x11-0
      - libwayland-client0
      - libwayland-egl1
      # Graphics
      - libvulkan1
      - mesa-vulkan-drivers | vulkan-icd
      - libegl1
      - libgl1-mesa-dri
      # The system's fonts, file dialogs, and sound
      - libfontconfig1
      - libdbus-1-3
      - libasound2t64 | libasound2
      - libpulse0
    # File dialogs, scripts, and MP4 and WebM films
    recommends: [xdg-desktop-portal | zenity, python3, ffmpeg]
    # Chinese text, and Golly's patterns and rules
    suggests: [fonts-noto-cjk, golly]
    contents:
      - src: target/staging/files/share
        dst: /usr/share
        type: tree

checksum:
  disable: true
