#!/bin/sh
# Checks that an x86-64 or Arm64 library holds no instruction that skips a rounding or estimates.
set -eu
library=${1:?usage: $0 LIBRARY}

llvm-objdump-19 --disassemble --no-show-raw-insn "$library" | awk -v library="$library" '
/>:$/ { name = $2 }
$2 ~ /^(v?mulss|fmul)$/ { multiplies++ }
$2 ~ /^(vfn?m(add|sub)|v?rcp[ps]|v?rsqrt|v?dpp[sd]|fn?m(add|sub)$|fml[as]|fcmla|frecp[es]|frsqrt)/ {
    printf "%s: %s %s\n", library, name, $2
    failed = 1
}
END {
    if (!multiplies) {
        printf "%s: no arithmetic was found to check\n", library
        failed = 1
    }
    exit failed
}'
