# Tests Lifefield and makes its downloads on Linux, Windows and macOS. A tag such as v1.2.3 gets them as a release.
name: Test and release

on:
  push:
    branches: [main]
    tags: ["v[0-9]*"]
  pull_request:
  workflow_dispatch:

permissions: {}

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

defaults:
  run:
    shell: bash

env:
  CARGO_INCREMENTAL: "0"
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  build:
    name: ${{ matrix.task }} on ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        task: [test, package]
        system: [linux, windows, macos]
        include:
          # The tests need Debian 12's packages, and a program built there also starts on Ubuntu 22.04.
          - { system: linux, runner: ubuntu-latest, container: "rust:1.95.0-bookworm" }
          - { system: windows, runner: windows-latest }
          - { system: macos, runner: macos-latest }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 120
    permissions:
      contents: read
    env:
      SYSTEM: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - name: Check that the tag is the crate's version
        if: github.ref_type == 'tag'
        run: grep --fixed-strings --line-regexp "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - name: Install Rust
        run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update

      - name: Test
        if: matrix.task == 'test'
        run: if [ "$SYSTEM" = linux ]; then scripts/test; else cargo test --locked && scripts/test-python; fi

      - name: Let Git read the checkout, which belongs to a user outside the container
        if: matrix.container
        run: git config --global --add safe.directory "$PWD"
      - uses: goreleaser/goreleaser-action@f06c13b6b1a9625abc9e6e439d9c05a8f2190e94 # v7.2.3
        if: matrix.task == 'package'
        with:
          version: v2.11.2
          install-only: true
      - name: Make the downloads
        if: matrix.task == 'package'
        run: scripts/package "$SYSTEM"
      - name: Unpack a download, and run a pattern with it
        if: matrix.task == 'package'
        working-directory: target
        run: |
          case "$SYSTEM" in
          linux)
            apt-get update
            DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends ./downloads/*.deb
            lifefield run acorn --generations 5206
            ;;
          windows)
            unzip -q downloads/*.zip -d unpacked
            cd unpacked/lifefield-*
            ./lifefield.exe run acorn --generations 5206
            ;;
          macos)
            ditto -x -k downloads/*.zip unpacked
            codesign --verify --strict unpacked/Lifefield.app
            unpacked/Lifefield.app/Contents/MacOS/lifefield run acorn --generations 5206
            ;;
          esac
      - uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        if: matrix.task == 'package'
        with:
          name: ${{ matrix.system }}
          path: target/downloads
          if-no-files-found: error
          retention-days: 7

  # Only this job may write to the repository, and it runs none of the project's code or its dependencies'.
  release:
    name: attach the downloads to the tag
    if: github.event_name == 'push' && github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write # Creating a release needs it.
    steps:
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          merge-multiple: true
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum lifefield* >SHA256SUMS
          # A release that was made on GitHub's pages exists already.
          if gh release view "$GITHUB_REF_NAME" >/dev/null 2>&1; then
            gh release upload "$GITHUB_REF_NAME" --clobber lifefield* SHA256SUMS
          else
            gh release create "$GITHUB_REF_NAME" --verify-tag --title "Lifefield ${GITHUB_REF_NAME#v}" \
              --notes "CHANGELOG.md lists what is new, and docs/systems.md says how to install." lifefield* SHA256SUMS
          fi
