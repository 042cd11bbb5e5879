#!/bin/bash
# The installed reader under arm64 emulation must read as it does here.
# Usage: arm64.sh [bookworm|trixie] [MORE PICTURES...]
# shellcheck source=systemd/checks/common.sh
. "$(dirname "$0")/common.sh"
# shellcheck source=systemd/release.sh
. "$REPO/systemd/release.sh"
need mmdebstrap qemu-aarch64-static
SUITE=${1:-bookworm}
TREE=$CACHE/$SUITE-arm64

# Packages are only unpacked, and pip runs here: under emulation, each takes many minutes.
if [[ ! -e $TREE.done ]]; then
    rm -rf --one-file-system "$TREE"
    mmdebstrap --variant=extract --arch=arm64 --include=python3,python3-numpy,libstdc++6 "$SUITE" "$TREE" "$MIRROR"
    install -D "$(command -v qemu-aarch64-static)" "$TREE/qemu"
    mkdir -p "$TREE"/{proc,sys}
    [[ -e $TREE/lib ]] || ln -s usr/lib "$TREE/lib"
    touch "$TREE.done"
fi

# The Cortex-A53 of a Pi 3 or Zero 2 W has the fewest instructions of any supported Pi.
emulated() {
    local libraries=/usr/lib/aarch64-linux-gnu
    in_tree "$TREE" /qemu -cpu cortex-a53 -E "LD_LIBRARY_PATH=$libraries/blas:$libraries/lapack" \
        -E PYTHONPATH=/opt/check/site /usr/bin/python3 "$@"
}

WORK=$TREE/opt/check
rm -rf "$WORK"
"$PYTHON" "$CHECKS/pictures.py" "$WORK/pictures"
if (($# > 1)); then cp --backup=numbered "${@:2}" "$WORK/pictures/throws"; fi
constraints "$(emulated -c 'import numpy; print(numpy.__version__)')" >"$WORK/constraints.txt"
"$PYTHON" -m pip wheel --quiet --no-deps --wheel-dir "$WORK" "$REPO"
# shellcheck disable=SC2046  # The flags are meant to split.
"$PYTHON" -m pip install --quiet --no-compile $(wheel_flags "$SUITE" aarch64) \
    --constraint "$WORK/constraints.txt" --target "$WORK/site" "$WORK"/*.whl
# On a Pi, numpy is apt's.
rm -r "$WORK"/site/numpy*
emulated -c 'import cv2, numpy, platform as p
print(p.machine(), "Python", p.python_version(), "OpenCV", cv2.__version__, numpy.__file__, numpy.__version__)'

# Some of the throws are meant to be refused, which makes the status 1.
pictures=("$WORK"/pictures/throws/*)
"$PYTHON" -m pi_tower read --json "${pictures[@]}" >"$WORK/here.json" || (($? == 1))
emulated -m pi_tower read --json "${pictures[@]#"$TREE"}" >"$WORK/arm64.json" || (($? == 1))
"$PYTHON" "$CHECKS/compare_readings.py" "${#pictures[@]}" "$WORK/here.json" "$WORK/arm64.json"
echo "The arm64 check passed."
