#!/usr/bin/env bash
# Runs the tests on a Windows build of Python, under Wine. It needs micromamba, and Debian's wine and
# binutils-mingw-w64-x86-64.
# usage: tests/under_wine.sh FOLDER [PYTEST-ARGUMENTS...]     FOLDER keeps that Python between runs.
set -euo pipefail
home=$(realpath -m "$1")
shift
cd "$(dirname "$0")/.."

# Wine's own C runtime cannot lock files, and Wine 8 lacks a call that pytest makes from Python 3.12.
export WINEPREFIX=$home/prefix WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=;ucrtbase=n,b' LANG=C.UTF-8
windows=(--target "$home/py/Lib/site-packages" --platform win_amd64 --python-version 3.11 --only-binary=:all:)
if [[ ! -d $home/prefix ]]; then
    micromamba create -q -y -p "$home/py" --platform win-64 -c conda-forge python=3.11
    # pip reads markers as for Linux, so it would leave out colorama and tzdata.
    python3 -m pip install -q "${windows[@]}" '.[test]' colorama tzdata
    # Wheels built with Rust ask for a random source that Wine 8 has only under an older name.
    printf 'EXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$home/random.def"
    x86_64-w64-mingw32-ld --shared -e 0 -o "$home/py/bcryptprimitives.dll" "$home/random.def"
    wine winecfg -v win10
fi
python3 -m pip install -q "${windows[@]}" --upgrade --no-deps .
# Wine needs pipes for all three streams.
: | wine "$home/py/python.exe" -m pytest -p no:cacheprovider "$@" 2>&1 | cat
