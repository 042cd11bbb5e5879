"""On PYTHONPATH in the slow checks, this fits the tower's processes with what a Pi would have had."""

import os
import sys

if "pi_tower.devices.isolated_camera" in sys.orig_argv and "VIRTUAL_CAMERA" in os.environ:
    import virtual_camera

    virtual_camera.fit()
elif {"serve", "pi_tower.system.power_on"} & set(sys.orig_argv):
    import remote_hand

    remote_hand.fit()
