"""What the app is handed."""

from collections.abc import Callable
from dataclasses import dataclass

from pi_tower.tower.demo import Demo
from pi_tower.tower.outlook import Outlook
from pi_tower.tower.tower import Tower


@dataclass(frozen=True)
class Site:
    tower: Tower
    outlook: Outlook
    card: Callable[[], str]
    """Makes the printable card, as HTML."""
    token: str | None = None
    hostnames: tuple[str, ...] = ()
    demo: Demo | None = None
