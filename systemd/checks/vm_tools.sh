# shellcheck shell=bash disable=SC2034  # vm_steps.sh uses what is set here.
# What the steps inside the test machine are made of.

SOURCE=/opt/check/source
PICTURE=/opt/check/pictures/frames/0.jpg
SETTINGS=/etc/pi-tower/settings.toml
export PIP_NO_INDEX=1 PIP_FIND_LINKS=/opt/check/wheels PIP_PROGRESS_BAR=off HOME=/root

ok() { printf '\nok: %s\n' "$*"; }

eventually() {
    local deadline=$((SECONDS + 400))
    until "$@"; do
        ((SECONDS < deadline)) || { echo "waited in vain for: $*"; return 1; }
        sleep 1
    done
}

# `set -e` ignores a command that is negated with `!`.
fails() { if "$@"; then return 1; fi; }
says() { grep -q -- "$1" <<<"$("${@:2}" 2>&1 | tee /dev/stderr || true)"; }
unit() { systemctl show --value --property="$2" "$1"; }
api() { curl --silent --fail --max-time 20 "http://127.0.0.1/api/$1"; }
healthy() { api health | jq -e '[.camera, .pins, .store] == ["ok", "ok", "ok"]' >/dev/null; }
rolls() { api 'rolls?limit=100' | jq -c '[.rolls[] | [.id, .source, .faces]]'; }
press_gives_a_roll() { hold_button 1 && sleep 5 && [[ $(rolls) == *camera* ]]; }
game_is_intact() { eventually healthy && [[ $(rolls) == "$(</root/rolls)" ]]; }
restarted() { (($(unit pi-tower NRestarts) > 0)); }
logged() { journalctl --boot --unit="$1" --grep="$2" --quiet >/dev/null; }
hotspot_is_up() { logged pi-tower-hotspot "Started the hotspot"; }

hold_button() {
    mkdir -p /run/rig
    touch /run/rig/button
    sleep "$1"
    rm /run/rig/button
}

# Mock pins, worked from outside, and an awkward name for the hotspot.
fit_rig() {
    local unit
    sed -i "s|^# driver = .*|driver = 'mock'|; s|^# name = .*|name = 'Dés; \"tour\"'|" "$SETTINGS"
    sed -i "s|^# frames_per_second = .*|frames_per_second = 5|" "$SETTINGS"
    for unit in pi-tower pi-tower-hotspot; do
        mkdir -p "/etc/systemd/system/$unit.service.d"
        printf '[Service]\nEnvironment=PYTHONPATH=%s\n' "$SOURCE/systemd/checks/rig" \
            >"/etc/systemd/system/$unit.service.d/rig.conf"
    done
    systemctl daemon-reload
}

use_camera() {
    sed -i -E "s|^(# )?source = .*|source = '$1'|" "$SETTINGS"
    systemctl restart pi-tower
}

# Runs the installer on a release that has a line of Python added to `serve`. Building is slow under
# emulation and has been tried by now, so this copies the real build instead.
install_copy() {
    rm -rf /root/copy
    mkdir /root/copy
    cp -r "$SOURCE/systemd" /root/copy
    printf '\nimport os, sys\nif "serve" in sys.argv: %s\n' "$1" >/root/copy/line.py
    cat >>/root/copy/systemd/release.sh <<'END'
build_release() {
    cp -al /root/built/. "$2"
    sed -i "1c#!$2/bin/python" "$2/bin/pi-tower"
    sed -i '$r /root/copy/line.py' "$2"/lib/*/site-packages/pi_tower/cli/serve.py
}
END
    /root/copy/systemd/install.sh "${@:2}"
}

# The second radio, in a network namespace of its own, plays the phone or the home router.
other() { ip netns exec other "$@"; }

other_radio() {
    eventually test -e /sys/class/net/wlan1
    ip netns add other
    iw phy "$(</sys/class/net/wlan1/phy80211/name)" set netns name other
    printf 'network={\n%s\n}\n' "$(printf '%s\n' "$@")" >/run/other.conf
    other wpa_supplicant -B -i wlan1 -c /run/other.conf
}

phone_joins() {
    local password
    password=$(sed -n 's/^password = //p' "$SETTINGS")
    other_radio "ssid=$(printf 'Dés; "tour"' | od -An -tx1 | tr -d ' ')" "psk=$password"
    # shellcheck disable=SC2016  # udhcpc sets these.
    printf '#!/bin/sh\n[ "$1" != bound ] || ip address add "$ip/$mask" dev wlan1\n' >/root/lease
    chmod +x /root/lease
    eventually other busybox udhcpc -i wlan1 -n -q -s /root/lease
}

home_router() {
    other_radio 'ssid="Home"' 'psk="home-password"' mode=2 frequency=2412 key_mgmt=WPA-PSK proto=RSN
}
