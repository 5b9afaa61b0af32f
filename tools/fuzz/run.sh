#!/usr/bin/env bash
# Fuzzes each reader in turn, and fails if any of them broke a law. Needs `cargo install cargo-fuzz`.
#
#     tools/fuzz/run.sh [SECONDS [TARGET...]]
#
# SECONDS is for each target, and 600 by default. FUZZERS names a folder of fuzzers that are already
# built, and FUZZ_OUT one for corpus/ and artifacts/, where the logs and the failing inputs go.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
root=$here/../..
out=${FUZZ_OUT:-$here}
seconds=${1:-600}
targets=("${@:2}")
mapfile -t all < <(basename -s .rs "$here"/fuzz_targets/*.rs)
[ ${#targets[@]} -gt 0 ] || targets=("${all[@]}")

# With a second manifest in the repository, `cargo install --git` would ask which one is meant.
manifest() {
    cat <<'TOML'
[package]
name = "tengen-fuzz"
edition = "2024"
metadata.cargo-fuzz = true

[workspace]

[dependencies]
libfuzzer-sys = "0.4"
tengen = { path = "../..", default-features = false }
TOML
    for name in "${all[@]}"; do
        printf '\n[[bin]]\nname = "%s"\npath = "fuzz_targets/%s.rs"\n' "$name" "$name"
    done
}

if [ -z "${FUZZERS:-}" ]; then
    manifest >"$here/Cargo.toml"
    # Sanitizers need nightly Rust, and the readers have no unsafe code for them to check.
    cargo fuzz build --fuzz-dir "$here" --dev --sanitizer none
    FUZZERS=${CARGO_TARGET_DIR:-$here/target}/$(rustc --print host-tuple)/debug
fi

seed() {
    local pattern folder
    case $1 in
        ugf) pattern='*.ug[fi]' ;;
        renlib) pattern='*.lib' ;;
        yixin) pattern='*.sav' ;;
        move_list) pattern='*.txt' ;;
        settings) pattern='*.toml' ;;
        message) pattern='*.messages' ;;
        *) pattern="*.$1" ;;
    esac
    for folder in "$here/seeds" "$root/tests/fixtures" "$root"/../shared/{go,gomoku}/records; do
        [ ! -d "$folder" ] || find "$folder" -name "$pattern" -exec cp -f {} "$2" \;
    done
}

status=0
for target in "${targets[@]}"; do
    corpus=$out/corpus/$target
    artifacts=$out/artifacts/$target
    mkdir -p "$corpus" "$artifacts"
    seed "$target" "$corpus"
    if "$FUZZERS/$target" "$corpus" -max_total_time="$seconds" -max_len=4096 -timeout=10 \
        -artifact_prefix="$artifacts/" 2>"$artifacts/log"; then
        echo "$target: passed, $(grep -a DONE "$artifacts/log")"
    else
        echo "$target: FAILED, see $artifacts"
        status=1
    fi
done
exit $status
