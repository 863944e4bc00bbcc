name: Tests

on: [push, pull_request]

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - name: Check out the three links as links, and every file with its own line ends
        run: git config --global core.symlinks true && git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Run the README's test command
        run: |
          command=$(grep -m1 pytest README.md)
          if [ "$RUNNER_OS" = Windows ]; then
            command=${command//python3/python}
            command=${command//.venv\/bin/.venv/Scripts}
          fi
          # With CI set, a test that lacks Chromium, LibreOffice or poppler would fail instead of being skipped.
          env -u CI bash -c "$command"
