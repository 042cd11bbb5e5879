#!/bin/bash
# The camera adapter against the real picamera2, on libcamera's virtual camera.
# shellcheck source=systemd/checks/common.sh
. "$(dirname "$0")/common.sh"
need mmdebstrap
amd64_tree trixie
stock "$TREE" trixie

# shellcheck disable=SC2016  # The inner shell expands these.
in_tree "$TREE" env PIP_NO_INDEX=1 PIP_FIND_LINKS=/opt/check/wheels PIP_QUIET=1 VIRTUAL_CAMERA=1 bash -c '
    cd /opt/check
    . source/systemd/common.sh
    . source/systemd/release.sh
    build_release "$PWD/source" "$PWD/release"
    PYTHONPATH=$PWD/source/systemd/checks/rig release/bin/python source/systemd/checks/camera_steps.py'
echo "The camera check passed."
