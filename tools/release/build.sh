#!/usr/bin/env bash
# Builds the packages of the last commit into target/packages, and checks them.
#
#     tools/release/build.sh           the device's package is for this machine
#     tools/release/build.sh --arm64   it is for a Raspberry Pi; see tools/device/cross-build.sh
#
# Needs what .ci/run installs, and appstream, desktop-file-utils and dpkg-dev. It installs the desktop
# package through sudo, and removes it again.
set -euo pipefail
cd "$(dirname "$0")/../.."
umask 022

export CARGO_TARGET_DIR=$PWD/target
packages=$CARGO_TARGET_DIR/packages
version=$(cargo pkgid | sed 's/.*[#@]//')
architecture=$(dpkg --print-architecture)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
as_root=()
[ "$(id -u)" = 0 ] || as_root=(sudo)

play() {
    target/python/bin/python tools/first_moves.py "$1"
}

# ROOT NAME FEATURE TARGET
add_notices() {
    local folder=$1/share/doc/$2
    mkdir -p "$folder"
    cat tools/release/copyright LICENSE-MIT >"$folder/copyright"
    target/python/bin/python tools/release/notices.py "$3" "$4" >"$folder/third-party-notices.txt"
}

# ROOT NAME ARCHITECTURE
make_deb() {
    local glibc
    glibc=$(readelf -V "$1/usr/bin/tengen" | grep -o 'GLIBC_[0-9.]*' | cut -d_ -f2 | sort -V | tail -1)
    cp -r "tools/release/debian/$2" "$1/DEBIAN"
    sed -i "s/@GLIBC@/$glibc/" "$1/DEBIAN/control"
    cat >>"$1/DEBIAN/control" <<END
Version: $version
Architecture: $3
Maintainer: ${DEBFULLNAME:-The Tengen developers} <${DEBEMAIL:-tengen@example.invalid>}
Installed-Size: $(du -sk "$1" | cut -f1)
END
    dpkg-deb --root-owner-group --build "$1" "$packages"
}

install_from_git() {
    cargo install --locked --no-track --git "file://$PWD" --root "$work/desktop/usr" tengen
    play "$work/desktop/usr/bin/tengen"
}

install_from_crate() {
    cargo package --locked --no-verify
    local crate=target/package/tengen-$version.crate
    [ "$(stat -c %s "$crate")" -lt 10000000 ] || { echo "$crate exceeds 10 MB" >&2 && exit 1; }
    tar -C "$work" -xf "$crate"
    cargo install --locked --no-track --path "$work/tengen-$version" --root "$work/crate" --bin tengen
    rm -r "$work/tengen-$version"
    play "$work/crate/bin/tengen"
}

package_desktop() {
    local usr=$work/desktop/usr
    cargo run --locked --no-default-features --example make-manuals -- "$usr/share"
    gzip -9n "$usr"/share/man/man1/*
    install -Dm644 -t "$usr/share/applications" tools/release/tengen.desktop
    install -Dm644 -t "$usr/share/metainfo" tools/release/*.metainfo.xml
    install -Dm644 -t "$usr/share/icons/hicolor/scalable/apps" assets/icon/tengen.svg
    install -Dm644 -t "$usr/share/icons/hicolor/64x64/apps" assets/icon/tengen.png
    add_notices "$usr" tengen desktop "$host"
    cp -r README.md docs "$usr/share/doc/tengen"
    desktop-file-validate "$usr"/share/applications/*
    appstreamcli validate --no-net "$usr"/share/metainfo/*

    local name=tengen-$version-$host
    tar -C "$work/desktop" --owner 0 --group 0 --transform "s/^usr/$name/" -caf "$packages/$name.tar.xz" usr
    make_deb "$work/desktop" tengen "$architecture"
}

check_desktop_package() {
    "${as_root[@]}" apt-get install -y -qq --no-install-recommends "$packages/tengen_${version}_$architecture.deb"
    play /usr/bin/tengen
    grep -q '^application/x-go-sgf=.*tengen.desktop' /usr/share/applications/mimeinfo.cache
    "${as_root[@]}" apt-get remove -y -qq tengen
}

package_device() {
    local usr=$work/device/usr target=$host program=target/release/tengen
    if [ "${1:-}" = --arm64 ]; then
        tools/device/cross-build.sh
        architecture=arm64 target=aarch64-unknown-linux-gnu
        program=target/$target/release/tengen
    else
        cargo build --locked --release --no-default-features --features kms --bin tengen
    fi
    install -D -t "$usr/bin" "$program"
    install -Dm644 -t "$usr/lib/systemd/system" tools/device/tengen.service
    install -Dm644 tools/device/udev.rules "$usr/lib/udev/rules.d/90-tengen.rules"
    install -Dm644 tools/device/polkit.rules "$usr/share/polkit-1/rules.d/50-tengen.rules"
    add_notices "$usr" tengen-device kms "$target"
    make_deb "$work/device" tengen-device "$architecture"
}

host=$(rustc --print host-tuple)
mkdir -p "$packages"
install_from_git
package_desktop
check_desktop_package
package_device "$@"
install_from_crate
ls -l "$packages"
