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

  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest] # `checks` runs them on Linux
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
          cache: pip
          cache-dependency-path: packaging/constraints.txt
      - run: python -m pip install --constraint packaging/constraints.txt -e ".[test]"
      - run: python -m pytest -n auto

  application:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux build runs on systems as new as its builder or newer, so that one is old.
          - os: ubuntu-latest
            container: ubuntu:22.04
          - os: windows-latest
          - os: macos-latest
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 45
    steps:
      - if: matrix.container
        name: Prepare the container for Python
        # The runner's own Pythons are built for a newer Linux, so they are kept out of sight.
        run: |
          apt-get update
          apt-get install -y --no-install-recommends ca-certificates git libexpat1 libreadline8 libsqlite3-0
          echo AGENT_TOOLSDIRECTORY=/opt/tools >> "$GITHUB_ENV"
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - if: runner.os == 'Linux'
        run: bash packaging/system-packages.sh
      - run: python -m pip install --constraint packaging/constraints.txt -e ".[dev]"
      - run: python packaging/build.py
      - run: python -X utf8 packaging/smoke.py
      - uses: actions/upload-artifact@v6
        with:
          name: application-${{ runner.os }}
          path: dist/ultimate-fantasy-rails-*
          if-no-files-found: error
          compression-level: 0
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v6
        with:
          name: screenshots-${{ runner.os }}
          path: dist/smoke

  installer:
    needs: application
    runs-on: ubuntu-24.04 # its NSIS makes 64-bit installers, which Windows' own does not
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v7
        with:
          name: application-Windows
          path: dist
      - run: sudo apt-get update && sudo apt-get install -y nsis
      - run: python3 packaging/windows/installer.py dist/*.zip
      - uses: actions/upload-artifact@v6
        with:
          name: installer-Windows
          path: dist/*-setup.exe*
          if-no-files-found: error
          compression-level: 0

  installer-trial:
    needs: installer
    runs-on: windows-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/download-artifact@v7
        with:
          name: installer-Windows
          path: dist
      - run: python -m pip install --constraint packaging/constraints.txt -e .
      - run: python -X utf8 packaging/windows/installer_trial.py dist/*-setup.exe
        shell: bash
