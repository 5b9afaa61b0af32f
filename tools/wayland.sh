#!/usr/bin/env bash
# Plays a move under a headless Wayland compositor at scale 2, and takes a picture.
# Needs sway, wtype and grim, and a user other than root.
#
#     tools/wayland.sh PROGRAM PICTURE.png
set -euo pipefail
tengen=$(realpath -e "${1:?the path of tengen}")
picture=${2:?the picture to write}

await() {
    for _ in $(seq 200); do
        "$@" 2>/dev/null && return
        sleep 0.1
    done
    echo "never came true: $*" >&2
    return 1
}

home=$(mktemp -d)
trap 'jobs -p | tac | xargs -r kill; wait; rm -r "$home"' EXIT
unset DISPLAY WAYLAND_DISPLAY
export XDG_RUNTIME_DIR=$home TENGEN_HOME=$home DBUS_SESSION_BUS_ADDRESS=unix:path=$home/no-bus
printf 'output * resolution 2280x1600 scale 2\nxwayland disable\n' >"$home/sway"
WLR_BACKENDS=headless WLR_RENDERER=pixman WLR_LIBINPUT_NO_DEVICES=1 sway --config "$home/sway" &
await test -S "$home/wayland-1"

export WAYLAND_DISPLAY=wayland-1
"$tengen" &
sleep 3
# The keyboard exists only while wtype runs, and the window must hear of it first.
wtype -s 1000 -k Return -s 500
await grep -q ';W\[' "$home/current.sgf"
sleep 1
grim "$picture"
echo "The computer answered h8."
