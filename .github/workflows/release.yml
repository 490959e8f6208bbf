# Builds the wheels, the source distribution and the binaries. For a tag, it attaches them to a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The Linux binaries are static, so that they run on old systems too.
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu, flags: -C target-feature=+crt-static }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, flags: -C target-feature=+crt-static }
          - { runner: macos-15, target: aarch64-apple-darwin, flags: "" }
          - { runner: macos-15-intel, target: x86_64-apple-darwin, flags: "" }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc, flags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Build the binary
        env:
          RUSTFLAGS: ${{ matrix.flags }}
          TARGET: ${{ matrix.target }}
        run: |
          cargo install --locked --path crates/jiugong-cli --target "$TARGET" --root built --target-dir built/target
          test "$(built/bin/jiugong solve 13524678. --goal 46758123. --format length)" = 22
          cp README*.md LICENSE-* built/bin
          python -c "import shutil, sys; shutil.make_archive(*sys.argv[1:])" \
            "dist/jiugong-$TARGET" "$([ "$RUNNER_OS" = Windows ] && echo zip || echo gztar)" built/bin
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: auto
          args: --release --locked --out dist
      - name: Try the wheel
        run: |
          python -m pip install --no-index dist/*.whl
          python -c "import jiugong; assert jiugong.solve('13524678.', goal='46758123.').length == 22"
      - name: Build the source distribution
        if: matrix.target == 'x86_64-unknown-linux-gnu'
        run: pipx run maturin sdist --out dist
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --draft --generate-notes
