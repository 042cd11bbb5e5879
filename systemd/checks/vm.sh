#!/bin/bash
# Installs the tower in a Debian machine with real systemd and simulated radios, and puts it through its life.
# The machine has no network card: it talks only to itself. Usage: [ACCEL=kvm] vm.sh [trixie|bookworm]
# shellcheck source=systemd/checks/common.sh
. "$(dirname "$0")/common.sh"
need mmdebstrap qemu-system-x86_64 mke2fs
SUITE=${1:-trixie}
amd64_tree "$SUITE"
stock "$TREE" "$SUITE"

# Fetched now, for the installer to find in apt's cache.
in_tree "$TREE" apt-get install --yes --quiet=2 --download-only --no-install-recommends \
    avahi-daemon dnsmasq-base polkitd python3-numpy python3-pip python3-venv
in_tree "$TREE" apt-get install --yes --quiet=2 --no-install-recommends curl jq busybox bind9-dnsutils
echo raspberrypi >"$TREE/etc/hostname"
printf '127.0.0.1\tlocalhost\n127.0.1.1\traspberrypi\n' >"$TREE/etc/hosts"
printf '[keyfile]\nunmanaged-devices=interface-name:wlan1\n' >"$TREE/etc/NetworkManager/conf.d/check.conf"
echo mac80211_hwsim >"$TREE/etc/modules-load.d/check.conf"
cat >"$TREE/etc/systemd/system/check.service" <<UNIT
[Unit]
After=NetworkManager.service
[Service]
ExecStart=/opt/check/source/systemd/checks/vm_steps.sh
StandardOutput=file:/dev/ttyS0
[Install]
WantedBy=multi-user.target
UNIT
in_tree "$TREE" systemctl enable --quiet check.service
in_tree "$TREE" systemctl mask --quiet serial-getty@ttyS0.service

DISK=$CACHE/$SUITE.img
LOG=$CACHE/$SUITE.log
rm -f "$DISK" "$LOG"
mke2fs -q -t ext4 -d "$TREE" "$DISK" 6G

# Each boot runs the next function of vm_steps.sh, and ends with the machine switched off.
for boot in installs_and_rolls survives_and_upgrades makes_a_hotspot joins_home obeys_the_button_and_uninstalls; do
    timeout 3600 qemu-system-x86_64 -accel "${ACCEL:-tcg}" -cpu Nehalem -m 1024 -nic none -display none -no-reboot \
        -serial stdio -drive "file=$DISK,format=raw,if=virtio" -kernel "$TREE/vmlinuz" -initrd "$TREE/initrd.img" \
        -append "root=/dev/vda rw quiet net.ifnames=0 mitigations=off panic=-1 check=$boot" </dev/null |
        tee -a "$LOG" | grep --line-buffered -E '^(ok|FAILED|with):' || true
    grep -q "^finished: $boot" "$LOG" || { echo "The machine failed. Its log is $LOG" >&2; exit 1; }
done
rm "$DISK"
echo "The $SUITE machine passed. Its log is $LOG"
