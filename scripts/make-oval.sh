#!/bin/sh
# Writes examples/meshes/oval.obj: two straights, and two turns whose banking eases in and out.
set -eu
cd "$(dirname "$0")/.."

awk 'BEGIN {
    pi = atan2(0, -1)
    half_straight = 110; radius = 72; rim_height = 7; lift = 0.02
    straight_steps = 22; turn_steps = 40
    # Across the track from its inner edge (m), and what lies between each line and the next.
    lines = split("0 1.2 5 8 10.9 11.1 14 17 20 21.2 21.2", across, " ")
    split("kerb tarmac tarmac tarmac dash tarmac tarmac tarmac kerb white", strips, " ")
    half = straight_steps + turn_steps

    print "# Written by scripts/make-oval.sh."
    for (step = 0; step < 2 * half; step++) {
        own = step % half
        side = step < half ? 1 : -1
        angle = own > straight_steps ? pi * (own - straight_steps) / turn_steps : 0
        along = own < straight_steps ? half_straight * (1 - 2 * own / straight_steps) : -half_straight
        # From the middle of a straight (0) to the middle of a turn (1).
        phase = (own - straight_steps / 2 + half) % half / half
        eased = (1 - 2 * (phase > 0.5 ? phase - 0.5 : 0.5 - phase) - 0.2) / 0.5
        eased = eased < 0 ? 0 : eased > 1 ? 1 : eased * eased * (3 - 2 * eased)
        for (line = 1; line <= lines; line++) {
            out = radius + across[line]
            height = line == lines ? 0 : lift + rim_height * eased * (across[line] / across[lines]) ^ 1.7
            printf "v %.3f %.3f %.3f\n", side * out * cos(angle), height, side * (along - out * sin(angle))
        }
    }
    for (line = 1; line < lines; line++) {
        for (parity = 0; parity < 2; parity++) {
            strip = strips[line]
            print "usemtl " (strip == "kerb" ? (parity ? "red" : "white") : strip == "dash" ? (parity ? "tarmac" : "white") : strip)
            for (step = parity; step < 2 * half; step += 2) {
                here = step * lines + line
                ahead = (step + 1) % (2 * half) * lines + line
                print "f", here, here + 1, ahead + 1, ahead
            }
        }
    }
}' >examples/meshes/oval.obj
