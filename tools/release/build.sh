#!/usr/bin/env bash
# Builds the packages of the last commit into target/packages, and checks them.
#
#     tools/release/build.sh [PART...]
#
#     desktop  its Debian package and the tarball, from `cargo install --git`. To check the package,
#              it installs that through sudo in place of any Tengen there is, and removes it again
#     device   its Debian package, for this machine
#     pi       the same for arm64, by tools/device/cross-build.sh
#     crate    only checks `cargo install` from `cargo package`
#
# The default is all but pi. Desktop and crate need what .ci/run installs, appstream and
# desktop-file-utils.
set -euo pipefail
cd "$(dirname "$0")/../.."
umask 022
[ -z "$(git status --porcelain)" ] || { echo "Commit the changes first." >&2 && exit 1; }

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
    python3 tools/release/notices.py "$3" "$4" >"$folder/third-party-notices.txt"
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
    cargo install --locked --no-track --profile dist --git "file://$PWD" --root "$work/desktop/usr"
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
    cargo run --locked --example make-manuals -- "$usr/share"
    gzip -9n "$usr"/share/man/man1/*
    install -Dm644 -t "$usr/share/applications" tools/release/tengen.desktop
    install -Dm644 -t "$usr/share/metainfo" tools/release/*.metainfo.xml
    install -Dm644 -t "$usr/share/icons/hicolor/scalable/apps" assets/icon/tengen.svg
    install -Dm644 -t "$usr/share/icons/hicolor/64x64/apps" assets/icon/tengen.png
    add_notices "$usr" tengen desktop "$host"
    cp -r --parents README.md docs LICENSE-* assets/fonts/OFL.txt "$usr/share/doc/tengen"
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
    local usr=$work/$1/usr target=$host program=target/dist/tengen architecture=$architecture
    if [ "$1" = pi ]; then
        tools/device/cross-build.sh
        architecture=arm64 target=aarch64-unknown-linux-gnu
        program=target/$target/dist/tengen
    else
        cargo build --locked --profile dist --no-default-features --features kms --bin tengen
    fi
    install -D -t "$usr/bin" "$program"
    install -Dm644 -t "$usr/lib/systemd/system" tools/device/tengen.service
    install -Dm644 tools/device/udev.rules "$usr/lib/udev/rules.d/90-tengen.rules"
    install -Dm644 tools/device/polkit.rules "$usr/share/polkit-1/rules.d/50-tengen.rules"
    add_notices "$usr" tengen-device kms "$target"
    make_deb "$work/$1" tengen-device "$architecture"
}

host=$(rustc --print host-tuple)
mkdir -p "$packages"
[ $# -gt 0 ] || set -- desktop device crate
for part in "$@"; do
    case $part in
        desktop)
            install_from_git
            package_desktop
            check_desktop_package
            ;;
        device | pi) package_device "$part" ;;
        crate) install_from_crate ;;
        *) echo "There is no part called $part." >&2 && exit 2 ;;
    esac
done
ls -l "$packages"
