"""The one interface to every camera, and the choice between them."""

from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from pi_tower.settings import CameraSettings
from vision.reading import Picture


class CameraError(Exception):
    """The camera gave no picture. The message gives the cause and the cure."""


@dataclass(frozen=True, eq=False)
class Frame:
    """`exposed` is on the monotonic clock, and no later than the moment that the exposure began."""

    picture: Picture
    exposed: float


class Camera(Protocol):
    """Used by one thread at a time. After a `CameraError` it is closed, and may be opened again."""

    @property
    def live(self) -> bool:
        """False for a still picture, which is read on demand and needs no watching."""

    @property
    def noisy(self) -> bool:
        """True of a real sensor, whose frames are never twice the same unless it has frozen."""

    def open(self) -> None: ...

    def capture(self) -> Frame:
        """Wait for the next frame."""

    def close(self) -> None: ...


class AbsentCamera:
    """No camera: rolls are typed in."""

    live = False
    noisy = False

    def open(self) -> None:
        self.capture()

    def capture(self) -> Frame:
        raise CameraError("The camera is switched off. Type rolls in on a phone.")

    def close(self) -> None:
        """There is nothing to release."""


def choose_camera(settings: CameraSettings) -> Camera:
    """Never fails and touches no device: faults appear when the camera is opened."""
    source = settings.source
    if source == "none":
        return AbsentCamera()
    if source == "auto":
        from pi_tower.devices.auto_camera import AutoCamera

        return AutoCamera(settings)
    if source == "pi":
        from pi_tower.devices.pi_camera import PiCamera

        return PiCamera(settings)
    if source.startswith("usb:"):
        from pi_tower.devices.usb_camera import UsbCamera

        return UsbCamera(int(source.removeprefix("usb:")), settings)
    from pi_tower.devices.file_camera import file_camera

    return file_camera(Path(source).expanduser())
