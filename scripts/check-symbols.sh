#!/bin/sh
# Checks the names that a build of the core defines and imports, and that it has no writable data.
set -eu
library=${1:?usage: $0 libtread.a|libtread.so}

# All of these give one answer everywhere. The C library's sin, pow, qsort and the like do not.
allowed='malloc free
memchr memcmp bcmp memcpy memmove memset strchr strcmp strcspn strlen strncmp strrchr
snprintf vsnprintf
sqrt sqrtf fabs fabsf copysign copysignf floor floorf ceil ceilf
pthread_create pthread_join
pthread_mutex_init pthread_mutex_destroy pthread_mutex_lock pthread_mutex_unlock
pthread_cond_init pthread_cond_destroy pthread_cond_wait pthread_cond_broadcast
_GLOBAL_OFFSET_TABLE_ __stack_chk_fail'

case $library in
*.so) symbols=$(nm --dynamic --format=sysv --without-symbol-versions "$library") prefixes='^tread_' ;;
*) symbols=$(nm --format=sysv "$library") prefixes='^(tread|tr)_' ;;
esac

printf '%s\n' "$symbols" | ALLOWED=$allowed awk -F ' *[|] *' -v library="$library" -v prefixes="$prefixes" '
function refuse(name, reason) {
    printf "%s: %s %s\n", library, name, reason
    failed = 1
}
BEGIN {
    count = split(ENVIRON["ALLOWED"], names, "[ \n]")
    for (i = 1; i <= count; i++) {
        known[names[i]] = 1
    }
}
NF < 7 { next }
$3 == "U" { imported[$1] = 1; next }
$3 ~ /[A-Z]/ {
    known[$1] = 1
    if ($1 !~ prefixes) {
        refuse($1, "is global, so it must match " prefixes)
    }
}
# Constant tables that hold pointers lie in .data.rel.ro, which only the loader writes to.
$3 ~ /[BbCDd]/ && $7 !~ /^\.data\.rel\.ro/ && $7 != "" { refuse($1, "is writable") }
END {
    for (name in imported) {
        if (!(name in known)) {
            refuse(name, "is imported, but is not on the list in scripts/check-symbols.sh")
        }
    }
    if (!("tread_world_step" in known)) {
        refuse("tread_world_step", "is missing")
    }
    exit failed
}'
