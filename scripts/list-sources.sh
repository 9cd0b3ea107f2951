#!/bin/sh
# Lists every file that clang-format keeps, from the top of the checkout.
set -eu
cd "$(dirname "$0")/.."

find include src io apps examples bench tests web/wasm -type f \
    \( -name '*.[ch]' -o -name '*.cpp' \) | sort
