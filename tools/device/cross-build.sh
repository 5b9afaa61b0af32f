#!/usr/bin/env bash
# Builds the device's program for aarch64 on an x86-64 Debian 12, with nothing installed for arm64.
#
#     tools/device/cross-build.sh          builds it
#     tools/device/cross-build.sh --test   also runs the rules and engine tests under qemu-user
#
# Needs gcc-aarch64-linux-gnu, libc6-dev-arm64-cross, pkg-config, qemu-user, and a Rust that has the
# target: `rustup target add aarch64-unknown-linux-gnu`, or conda-forge's rust and
# rust-std-aarch64-unknown-linux-gnu first in PATH.
set -euo pipefail
cd "$(dirname "$0")/../.."
target=aarch64-unknown-linux-gnu
work=$(realpath -m "${CARGO_TARGET_DIR:-target}")
sysroot=$work/arm64/root
libraries=$sysroot/usr/lib/aarch64-linux-gnu

if [ ! -d "$(rustc --print target-libdir --target $target)" ]; then
    echo "This Rust has no $target target; the top of $0 says how to add it." >&2
    exit 1
fi

# A private package list keeps the system's own architectures as they are.
if [ ! -f "$sysroot/complete" ]; then
    mkdir -p "$work"/arm64/{lists/partial,packages} "$sysroot"
    apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Dir::Cache=
        -o Dir::State::Lists="$work/arm64/lists" -o Dir::State::status=/dev/null)
    "${apt[@]}" update
    (cd "$work/arm64/packages" && "${apt[@]}" download libinput{10,-dev} libudev{1,-dev} libxkbcommon{0,-dev})
    for package in "$work"/arm64/packages/*.deb; do
        dpkg-deb --extract "$package" "$sysroot"
    done
    touch "$sysroot/complete"
fi

export PKG_CONFIG_SYSROOT_DIR=$sysroot PKG_CONFIG_LIBDIR=$libraries/pkgconfig
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
# The libraries that those three need in turn are on the device, and not here.
flags=(-L "$libraries" -C link-arg=-Wl,--allow-shlib-undefined)
# The tables take over 1 MB, and a stripped program that aborts on a panic has no use for them.
[ "${1:-}" = --test ] || flags+=(-C force-unwind-tables=no)
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUSTFLAGS=${flags[*]}
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu"

cargo build --locked --profile dist --target $target --no-default-features --features kms
echo "Built $work/$target/dist/tengen"

if [ "${1:-}" = --test ]; then
    cargo test --locked --target $target --no-default-features \
        --lib --test headless -- rules:: go_scoring:: engine:: opening:: go_network::
fi
