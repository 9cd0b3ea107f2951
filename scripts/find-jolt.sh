#!/bin/sh
# Prints the prefix that Jolt is installed in, or nothing if it cannot be had.
set -eu
cd "$(dirname "$0")/.."

if [ -n "${JOLT_ROOT-}" ]; then
    echo "$JOLT_ROOT"
    exit 0
fi

prefix=$PWD/build/jolt
if [ ! -e "$prefix/lib/libJolt.so" ]; then
    if ! command -v micromamba >/dev/null 2>&1; then
        echo "Jolt is skipped: set JOLT_ROOT, or install micromamba." >&2
        exit 0
    fi
    echo "Installing conda-forge's jolt-physics in build/jolt" >&2
    if ! micromamba create --yes --quiet --prefix "$prefix" -c conda-forge jolt-physics=5.5 >&2; then
        echo "Jolt is skipped: it could not be installed." >&2
        exit 0
    fi
fi
echo "$prefix"
