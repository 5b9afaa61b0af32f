#!/usr/bin/env bash
# Cross-builds target/packages/tengen.exe, and plays a move of each game in it under Wine.
#
# Needs what .ci/run installs, gcc-mingw-w64-x86-64, wine and `rustup target add x86_64-pc-windows-gnu`.
set -euo pipefail
cd "$(dirname "$0")/../.."
target=x86_64-pc-windows-gnu
program=$PWD/target/packages/tengen.exe

cargo build --locked --release --target $target --bin tengen
install -D target/$target/release/tengen.exe "$program"
target/python/bin/python tools/release/notices.py desktop $target |
    cat tools/release/copyright LICENSE-MIT - >target/packages/tengen.exe-notices.txt

headers=$(x86_64-w64-mingw32-objdump -p "$program")
grep -q 'Subsystem.*Windows GUI' <<<"$headers"
grep -q 'Entry: ID: 0x00000e' <<<"$headers" || { echo "$program has no icon" >&2 && exit 1; }

wine=(env "WINEPREFIX=$PWD/target/wine" WINEDEBUG=-all "WINEDLLOVERRIDES=mscoree,mshtml=" wine)
"${wine[@]}" "$program" --version | grep tengen
target/python/bin/python tools/first_moves.py -- "${wine[@]}" "$program"
