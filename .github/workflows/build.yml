name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: build-${{ github.ref }}
  cancel-in-progress: true

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: bash .ci/run

  application:
    strategy:
      fail-fast: false
      matrix:
        # A Linux build runs on systems as new as its builder or newer, so that one is old.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
          cache: pip
          cache-dependency-path: packaging/constraints.txt
      - if: runner.os == 'Linux'
        run: bash packaging/system-packages.sh
      - run: python -m pip install --constraint packaging/constraints.txt -e ".[dev]"
      - run: python packaging/build.py
      - run: python -X utf8 packaging/smoke.py
      - uses: actions/upload-artifact@v4
        with:
          name: application-${{ runner.os }}
          path: dist/ultimate-fantasy-rails-*
          if-no-files-found: error
          compression-level: 0
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: screenshots-${{ runner.os }}
          path: dist/smoke
