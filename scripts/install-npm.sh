#!/bin/sh
# Installs the npm packages of one folder of the repository, unless they match its lock file already.
set -eu
cd "$(dirname "$0")/../${1:?usage: $0 web|web/bench}"

if ! cmp -s package-lock.json node_modules/.installed-lock.json; then
    echo "Installing the npm packages of $1/package-lock.json" >&2
    npm ci --ignore-scripts --loglevel=error
    cp package-lock.json node_modules/.installed-lock.json
fi
