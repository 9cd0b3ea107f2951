#!/bin/sh
# Checks that each folder of the core includes only from the rows below its own, and that all other
# code uses the public headers alone.
set -eu
cd "$(dirname "$0")/.."

# From the bottom up. Folders joined by + may include each other; others in one row may not.
rows="base
geometry
world
dynamics
prop vehicle walker character human
traversal pilot combat
view
step+save
session"

# shellcheck disable=SC2016 # the dollars are for awk
scripts/list-sources.sh | ROWS=$rows xargs awk '
function refuse(reason) {
    printf "%s:%d: %s\n", FILENAME, FNR, reason
    failed = 1
}
BEGIN {
    row_count = split(ENVIRON["ROWS"], rows, "\n")
    for (r = 1; r <= row_count; r++) {
        group_count = split(rows[r], groups, " ")
        for (g = 1; g <= group_count; g++) {
            name_count = split(groups[g], names, "+")
            for (n = 1; n <= name_count; n++) {
                row[names[n]] = r
                group[names[n]] = groups[g]
            }
        }
    }
}
FNR == 1 {
    split(FILENAME, own, "/")
    in_core = own[1] == "src"
    public_core = own[1] == "include" && own[3] != "io"
    if (in_core && !(own[2] in row)) {
        refuse("src/" own[2] " has no row in scripts/check-layers.sh")
    }
}
/^[ \t]*#[ \t]*include/ && match($0, /["<][^">]*/) {
    quoted = substr($0, RSTART, 1) == "\""
    path = substr($0, RSTART + 1, RLENGTH - 1)
    depth = split(path, parts, "/")
    private = depth > 1 && (parts[1] in row)
    if (path ~ /(^|\/)\.\.\// || path ~ /^\//) {
        refuse(path " leaves the include path")
    } else if ((in_core || public_core) && path ~ /^tread\/io\//) {
        refuse("the core may not include " path)
    } else if (in_core && private) {
        if (row[parts[1]] >= row[own[2]] && group[parts[1]] != group[own[2]]) {
            refuse("src/" own[2] " may not include " path ", which is not below it")
        }
    } else if (in_core && quoted && depth > 1) {
        refuse(path " is not in the core")
    } else if (private && own[1] != "tests") {
        refuse(path " is private to the core")
    }
}
END { exit failed }'
