#!/bin/sh
# Builds the JavaScript package in web/dist and, unless given "package", the sandbox in
# build/sandbox. The sandbox's scenes are packed by build/tread.
set -eu
cd "$(dirname "$0")/.."

cmake --preset wasm --log-level=WARNING >/dev/null
cmake --build build/wasm --target tread-wasm arena-wasm

scripts/install-npm.sh web
npm --prefix web run --silent "build${1:+:$1}"
