# The checks that need only this repository. `.ci/run` also compares with ptxas and with a corpus that is kept outside.
name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  CARGO_INCREMENTAL: 0
  CARGO_PROFILE_DEV_DEBUG: 0

defaults:
  run:
    shell: bash

jobs:
  rust:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@stable
        with:
          components: clippy, rustfmt
      - uses: Swatinem/rust-cache@v2
      - run: .ci/run quick
      - run: cargo clippy --package ptx-instr --no-default-features -- -D warnings

  oldest-rust:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - id: manifest
        run: sed -n 's/^rust-version = "\(.*\)"$/rust=\1/p' Cargo.toml >> "$GITHUB_OUTPUT"
      - uses: dtolnay/rust-toolchain@master
        with:
          toolchain: ${{ steps.manifest.outputs.rust }}
      - uses: Swatinem/rust-cache@v2
      - run: cargo check --package ptxtool --locked

  python:
    runs-on: ubuntu-24.04
    defaults:
      run:
        shell: bash
        working-directory: python
    steps:
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@stable
        with:
          components: clippy, rustfmt
      - uses: Swatinem/rust-cache@v2
        with:
          workspaces: python
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: pip install --requirement requirements-dev.txt
      - run: ruff check .. && ruff format --check .. && mypy
      - run: cargo fmt --check && cargo clippy --all-targets --locked -- -D warnings
      - run: maturin build --locked --profile dev --out target/wheels && pip install target/wheels/*.whl
      - run: pytest

  # Installs the tool as pre-commit does, on each system.
  hooks:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    steps:
      - run: git config --global core.symlinks true && git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@stable
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install pre-commit
      - run: cp samples/matmul.ptx ./-x.ptx && pre-commit try-repo . --verbose --files samples/*.* ./-x.ptx

  workflows:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: docker://rhysd/actionlint:1.7.12
