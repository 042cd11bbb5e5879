"""Stands in for picamera2, with the habits that have caught its users out.

systemd/checks/camera.sh tries the adapter on the real library, whose virtual camera has no controls or modes.
"""

import contextlib
import os
import threading
import time
from pathlib import Path
from types import SimpleNamespace
from typing import ClassVar

import numpy as np

BYTE_ORDER = {"RGB888": [0, 0, 255], "XBGR8888": [255, 0, 0, 255]}
EXPOSURE = (
    "FrameDurationLimits",
    "ExposureTime",
    "AnalogueGain",
    "ExposureValue",
    "AwbEnable",
    "ColourGains",
)


class Picamera2:
    """Every picture is red."""

    cameras = ({"Id": "/base/soc/i2c0mux/i2c@1/imx708@1a"},)
    camera_properties: ClassVar = {"Model": "imx708_wide"}
    sensor_resolution = (4608, 2592)
    camera_controls = (*EXPOSURE, "AeFlickerMode", "AeFlickerPeriod", "AfMode", "AfRange", "LensPosition")
    formats = ("RGB888", "XBGR8888")
    failure = None
    last = None

    @classmethod
    def global_camera_info(cls):
        return cls.cameras

    def __init__(self, number):
        if self.failure:
            raise RuntimeError("Camera __init__ sequence did not complete.") from self.failure
        Picamera2.last = self
        self.number = number
        self.configurations = []
        self.controls = {}
        self.metadata = {}
        self.unreleased = 0
        self.silent = self.job_queued = self.closed = False

    @property
    def sensor_modes(self):
        raise AssertionError("listing the modes configures each, and a Zero 2 W runs out of memory")

    def create_video_configuration(self, **configuration):
        return configuration

    def configure(self, configuration):
        if configuration["main"]["format"] not in self.formats:
            configuration["main"]["format"] = "NV12"
        self.configurations.append(configuration)
        self.set_controls(configuration["controls"])

    def camera_configuration(self):
        return self.configurations[-1]

    def set_controls(self, controls):
        if absent := controls.keys() - set(self.camera_controls):
            raise RuntimeError(f"Control {absent} is not advertised by libcamera")
        self.controls |= controls

    def start(self):
        assert self.configurations

    @contextlib.contextmanager
    def captured_request(self, wait):
        _misbehave_once()
        if self.silent:
            self.job_queued = True
            raise TimeoutError
        main = self.camera_configuration()["main"]
        picture = np.tile(np.uint8(BYTE_ORDER[main["format"]]), (*main["size"][::-1], 1))
        metadata = {"SensorTimestamp": time.monotonic_ns(), **self.metadata}
        self.unreleased += 1
        yield SimpleNamespace(get_metadata=lambda: metadata, make_array=lambda _: picture)
        self.unreleased -= 1

    def cancel_all_and_flush(self):
        self.job_queued = False

    def close(self):
        assert not self.job_queued, "the real library would now wait for ever"
        self.closed = True


def _misbehave_once():
    order = Path(os.environ.get("STAND_IN_ORDER", "/nowhere"))
    if order.exists():
        deed = order.read_text()
        order.unlink()
        order.with_name("pid").write_text(str(os.getpid()))
        if deed == "crash":
            os._exit(139)
        threading.Event().wait()
