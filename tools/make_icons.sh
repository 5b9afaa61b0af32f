#!/usr/bin/env bash
# Draws the window's icon and that for Windows from assets/icon/tengen.svg.
# Needs librsvg2-bin and imagemagick.
set -euo pipefail
cd "$(dirname "$0")/../assets/icon"

rsvg-convert --width 64 tengen.svg --output tengen.png
rsvg-convert --width 256 tengen.svg | convert - -define icon:auto-resize=256,48,32,24,16 tengen.ico
