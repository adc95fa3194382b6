# Not yet run: it has only been checked with actionlint. Windows and macOS are untried.
name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
          cache: pip
          cache-dependency-path: constraints.txt
      - run: python -m pip install --constraint constraints.txt -e ".[dev]"
      - name: Lint
        if: matrix.os == 'ubuntu-latest' && matrix.python == '3.11'
        run: ruff check . && ruff format --check . && mypy && lint-imports
      - run: pytest
