#!/usr/bin/env bash
# Makes this Debian or Raspberry Pi OS system boot into Tengen.
#
#     sudo ./install.sh PROGRAM
set -euo pipefail
program=$(realpath -e "${1:?give the path of the program that was built with the kms feature}")
cd "$(dirname "$0")"

apt-get update
apt-get install -y libinput10 libxkbcommon0 xkb-data polkitd
id tengen >/dev/null 2>&1 || useradd --system --home-dir /var/lib/tengen --shell /usr/sbin/nologin tengen

install -D -m 755 "$program" /usr/local/bin/tengen
install -D -m 644 tengen.service /etc/systemd/system/tengen.service
install -D -m 644 udev.rules /etc/udev/rules.d/90-tengen.rules
install -D -m 644 polkit.rules /etc/polkit-1/rules.d/50-tengen.rules

udevadm control --reload
udevadm trigger --action=add --subsystem-match=backlight --subsystem-match=block
systemctl daemon-reload
systemctl enable tengen
systemctl restart tengen
