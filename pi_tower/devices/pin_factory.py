"""Opens gpiozero's pin driver, and says in plain words why that failed."""

from pathlib import Path
from typing import Any

BOARD_MODEL = Path("/proc/device-tree/model")
BY_PHONE = "Until then, play from the phones."


class NotAPi(Exception):
    pass


def open_pin_factory(driver: str) -> Any:
    if driver == "mock":
        from gpiozero.pins.mock import MockFactory

        return MockFactory()
    if not BOARD_MODEL.exists():
        raise NotAPi
    from gpiozero.pins.lgpio import LGPIOFactory

    return LGPIOFactory()


def explain_pin_failure(error: Exception) -> str:
    return "This computer has no GPIO pins, so there is no button or lights. Play from the phones."
