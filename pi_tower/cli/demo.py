"""`pi-tower demo`."""

from pathlib import Path
from typing import Any

import click
import platformdirs

from pi_tower.cli.running import overruled, run_tower, server_options
from pi_tower.settings import Settings


@click.command()
@server_options
def demo(token: str | None, data: Path | None, **options: Any) -> None:
    """Run a tower with no hardware: rendered dice go through the real reader."""
    # A folder of its own, so that simulated dice never stray into a real game.
    folder = data or platformdirs.user_data_path("pi-tower-demo")
    run_tower(overruled(Settings(), data=folder, pins="mock", **options), token, demo=True)
