#!/bin/sh
# Builds the JavaScript package in web/dist and, unless given "package", the sandbox in
# build/sandbox. The sandbox's scenes are packed by build/tread.
set -eu
cd "$(dirname "$0")/.."

cmake --preset wasm --log-level=WARNING >/dev/null
cmake --build build/wasm --target tread-wasm

cd web
if ! cmp -s package-lock.json node_modules/.installed-lock.json; then
    echo "Installing the npm packages of web/package-lock.json" >&2
    npm ci --ignore-scripts --loglevel=error
    cp package-lock.json node_modules/.installed-lock.json
fi
npm run --silent "build${1:+:$1}"
