#!/usr/bin/env bash
# Retakes docs/play.png from a build of Tengen. Needs xvfb, xauth, xdotool and imagemagick.
set -euo pipefail
cd "$(dirname "$0")/.."

if [ -z "${TENGEN_ON_XVFB:-}" ]; then
    TENGEN_ON_XVFB=1 exec xvfb-run --auto-servernum --server-args="-screen 0 1140x800x24" "$0" "$@"
fi

home=$(mktemp -d)
cat >"$home/current.sgf" <<'SGF'
(;GM[4]SZ[15]RU[Freestyle]PW[Tengen]TGLEVELW[4]TGCLOCKB[94]TGCLOCKW[2]
;B[hh];W[ih];B[ig];W[gi];B[hg];W[hi];B[ii];W[gg];B[jg];W[gh];B[gj];W[kg];B[if];W[fh])
SGF
LANG=C.UTF-8 TENGEN_HOME=$home "${1:-target/release/tengen}" &
trap 'kill $!; wait; rm -r "$home"' EXIT

window=$(xdotool search --sync --onlyvisible --name 'Tengen$')
xdotool mousemove --window "$window" 470 330 sleep 1
import -window "$window" -strip docs/play.png
