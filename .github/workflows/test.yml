name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

env:
  KUHHANDEL_INTERFACE: 127.0.0.1

jobs:
  systems:
    name: ${{ matrix.os }}, Python ${{ matrix.python }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.14", "3.15"]
        include:
          - { os: macos-15-intel, python: "3.14" }
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          allow-prereleases: true
      - name: Allow the LAN tests their network namespaces
        if: runner.os == 'Linux'
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Give the tests of several visitors their loopback addresses
        if: runner.os == 'macOS'
        run: for n in $(seq 2 9); do sudo ifconfig lo0 alias "127.0.0.$n" up; done
      - name: Test, lint, and play from the built wheel
        if: runner.os == 'Linux'
        run: bash .ci/run
      - name: Test
        if: runner.os != 'Linux'
        run: python scripts/launch.py test -m "long or not long"
      - name: Start from the file to double-click
        if: runner.os == 'Windows'
        shell: cmd
        run: call "scripts\Play on Windows.cmd" --version
      - name: Start from the file to double-click
        if: runner.os == 'macOS'
        run: sh "scripts/Play on a Mac.command" --version

  lowest:
    name: The lowest versions that we allow
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python scripts/check_lowest.py
