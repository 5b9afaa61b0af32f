#!/usr/bin/env bash
# Cross-builds target/packages/tengen.exe, and plays a move of each game in it under Wine.
#
# Needs what .ci/run installs, gcc-mingw-w64-x86-64, wine and `rustup target add x86_64-pc-windows-gnu`.
set -euo pipefail
cd "$(dirname "$0")/../.."
target=x86_64-pc-windows-gnu
program=$PWD/target/packages/tengen.exe

cargo build --locked --profile dist --target $target --bin tengen
install -D target/$target/dist/tengen.exe "$program"
target/python/bin/python tools/release/notices.py desktop $target |
    cat tools/release/copyright LICENSE-MIT - >target/packages/tengen.exe-notices.txt

headers=$(x86_64-w64-mingw32-objdump -p "$program")
grep -q 'Subsystem.*Windows GUI' <<<"$headers"
grep -q 'Entry: ID: 0x00000e' <<<"$headers" || { echo "$program has no icon" >&2 && exit 1; }

wine=(env "WINEPREFIX=$PWD/target/wine" WINEDEBUG=-all "WINEDLLOVERRIDES=mscoree,mshtml=" wine)
# Xvfb's modes have a refresh rate of zero, by which Slint would divide.
for modes in UseXRandR UseXVidMode; do
    "${wine[@]}" reg add 'HKCU\Software\Wine\X11 Driver' /f /v $modes /d N
done
# Rust asks this library of Windows 10 for random bytes, and Debian 12's Wine 8 lacks it.
library=target/wine/drive_c/windows/system32/bcryptprimitives.dll
[ -f $library ] || x86_64-w64-mingw32-gcc -shared -x c - -o $library <<'C'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *bytes, SIZE_T count) {
    return RtlGenRandom(bytes, count);
}
C
"${wine[@]}" "$program" --version | grep tengen
# Wine's server began with no display.
WINEPREFIX=$PWD/target/wine wineserver --wait
target/python/bin/python tools/first_moves.py -- "${wine[@]}" "$program"
