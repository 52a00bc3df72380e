name: Wheels

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  wheels:
    strategy:
      fail-fast: false
      matrix:
        # Each Linux runner builds for both glibc and musl. Windows builds only the free-threaded
        # wheels here, which also tests a source install under MSVC.
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2022]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install "cibuildwheel>=3,<5" abi3audit
      - run: python -m cibuildwheel --output-dir wheelhouse
      # The free-threaded wheels have no stable ABI to audit.
      - run: python -m abi3audit --strict wheelhouse/*-abi3-*.whl
        if: runner.os != 'Windows'
      - uses: actions/upload-artifact@v6
        with:
          name: wheels-${{ matrix.os }}
          path: wheelhouse/*.whl
          if-no-files-found: error

  windows:
    runs-on: ubuntu-24.04
    container: debian:12
    steps:
      - run: >
          apt-get update && apt-get install --yes --no-install-recommends
          ca-certificates gcc libc6-dev python3-dev python3-venv
          gcc-mingw-w64-x86-64-win32 wine wine64
      - uses: actions/checkout@v6
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
          generate-run-shell: false
      # The tests that are known to pass under Wine. The next job runs them all on Windows.
      - run: >
          python3 scripts/build_wheel.py --for windows --pytest
          tests/released tests/game tests/records
          tests/test_scoring.py tests/test_threads.py tests/test_files.py
          tests/oracle/test_discard_oracle.py tests/oracle/test_pegging_oracle.py
          tests/match/test_programs.py
          tests/cli/test_engine.py tests/cli/test_shells.py tests/cli/test_store.py
      - uses: actions/upload-artifact@v6
        with:
          name: wheels-windows-abi3
          path: dist/*.whl
          if-no-files-found: error

  that-wheel-on-windows:
    needs: windows
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.12", "3.13", "3.14", "3.15"]
    runs-on: windows-2022
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/download-artifact@v7
        with:
          name: wheels-windows-abi3
          path: dist
      - run: python -m pip install dist/*.whl pytest hypothesis psutil
        shell: bash
      - run: python -m pytest tests

  sdist:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      # It builds a wheel from the sdist, and freezes a program with that wheel.
      - run: python scripts/build_wheel.py
      - uses: actions/upload-artifact@v6
        with:
          name: sdist
          path: dist/*.tar.gz
          if-no-files-found: error

  release:
    needs: [wheels, windows, that-wheel-on-windows, sdist]
    if: github.event_name == 'push'
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
      TAG: ${{ github.ref_name }}
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      # Naming the sdist refuses a tag that is not the version. A tag that was made on the releases
      # page has its release already.
      - run: |
          files=(dist/*.whl "dist/crib_engine-${TAG#v}.tar.gz")
          if gh release view "$TAG"; then
            gh release upload "$TAG" "${files[@]}" --clobber
          else
            gh release create "$TAG" "${files[@]}" --verify-tag --title "crib ${TAG#v}" \
              --notes "README.md says how to install a wheel, and CHANGELOG.md how to upgrade."
          fi
