# Runs the Rust tests on each system, and on the oldest Rust that Cargo.toml claims.
name: Test

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, rust: stable }
          - { runner: macos-15, rust: stable }
          - { runner: windows-2025, rust: stable }
          - { runner: ubuntu-24.04, rust: "1.89" }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install ${{ matrix.rust }} --profile minimal --no-self-update
      - run: cargo +${{ matrix.rust }} test --locked --no-fail-fast
