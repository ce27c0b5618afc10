name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  # The README's commands, as a newcomer types them. Windows runs them in PowerShell 5.
  tests:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, python: "3.11", shell: bash, start: python3 start.py }
          - { os: ubuntu-latest, python: "3.15", shell: bash, start: python3 start.py }
          - { os: windows-latest, python: "3.13", shell: powershell, start: python start.py }
          - { os: macos-latest, python: "3.14", shell: bash, start: python3 start.py }
          - { os: macos-15-intel, python: "3.12", shell: bash, start: python3 start.py }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: ${{ matrix.shell }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: ${{ matrix.start }} --download
      - run: ${{ matrix.start }} --check
      - run: ${{ matrix.start }} test

  lint-and-lowest-versions:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python3 start.py uv sync --locked
      - run: python3 start.py uv run ruff check .
      - run: python3 start.py uv run ruff format --check .
      - run: python3 start.py uv run mypy
      - run: bash .ci/lowest
