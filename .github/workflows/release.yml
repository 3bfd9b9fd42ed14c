# A tag such as v0.2.0 publishes the program, the wheels and the crates. A manual run only builds and tries them.
# CONTRIBUTING.md says what to set up first.
name: Release

on:
  push:
    tags: ["v[0-9]*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  sources:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - name: Compare the tag with the versions
        if: github.event_name == 'push'
        run: |
          for manifest in Cargo.toml python/Cargo.toml; do
            if ! grep --quiet --line-regexp --fixed-strings "version = \"${GITHUB_REF_NAME#v}\"" "$manifest"; then
              echo "::error file=$manifest::its version is not that of the tag"
              exit 1
            fi
          done
      - uses: dtolnay/rust-toolchain@stable
      - run: cargo test --workspace --locked
      - run: cargo publish --workspace --locked --dry-run
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          working-directory: python
          args: --out ../dist
      - uses: actions/upload-artifact@v4
        with:
          name: python-sources
          path: dist

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: macos-15, target: aarch64-apple-darwin }
          - { os: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    steps:
      # The licences in the crates' folders are symbolic links.
      - run: git config --global core.symlinks true && git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Build the Python package
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2014"
          working-directory: python
          args: --release --locked --strip --out ../dist
      # The program is built as a wheel too, since the manylinux image makes it run on old distributions.
      - name: Build the program
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2014"
          args: --release --out program-wheel
      - name: Pack the program
        env:
          NAME: ptxtool-${{ matrix.target }}
        run: |
          python -m zipfile --extract program-wheel/*.whl unpacked
          mkdir "$NAME" archives
          cp unpacked/*.data/scripts/ptxtool* cli/README.md LICENSE-* "$NAME"
          chmod +x "$NAME"/ptxtool*
          if [ "$RUNNER_OS" = Windows ]; then
            python -m zipfile --create "archives/$NAME.zip" "$NAME"
          else
            tar -czf "archives/$NAME.tar.gz" "$NAME"
          fi
      - name: Try both
        env:
          NAME: ptxtool-${{ matrix.target }}
        run: |
          "$NAME/ptxtool" roundtrip samples/*.ptx
          "$NAME/ptxtool" check --inline samples --exclude next
          pip install dist/*.whl
          python -c "import ptx_instr; assert [it.check() for it in ptx_instr.load('samples/matmul.ptx')] == [[]]"
      - uses: actions/upload-artifact@v4
        with:
          name: python-${{ matrix.target }}
          path: dist
      - uses: actions/upload-artifact@v4
        with:
          name: program-${{ matrix.target }}
          path: archives

  github:
    if: github.event_name == 'push'
    needs: [sources, build]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum -- * > "$RUNNER_TEMP/SHA256SUMS"
          notes="$GITHUB_SERVER_URL/$GH_REPO/blob/$GITHUB_REF_NAME/CHANGELOG.md"
          gh release create "$GITHUB_REF_NAME" --verify-tag --notes "$notes" ./* "$RUNNER_TEMP/SHA256SUMS"

  wheels:
    if: github.event_name == 'push'
    needs: [sources, build]
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: python-*
          merge-multiple: true
          path: dist
      - uses: pypa/gh-action-pypi-publish@release/v1

  crates:
    if: github.event_name == 'push'
    needs: [sources, build]
    runs-on: ubuntu-24.04
    environment: release
    steps:
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@stable
      - run: cargo publish --workspace --locked
        env:
          CARGO_REGISTRY_TOKEN: ${{ secrets.CARGO_REGISTRY_TOKEN }}
