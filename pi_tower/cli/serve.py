"""`pi-tower serve`."""

from pathlib import Path
from typing import Any

import click

from pi_tower.cli.running import overruled, run_tower, server_options
from pi_tower.settings import SettingsError, load_settings


@click.command()
@server_options
@click.option(
    "--pins", type=click.Choice(["auto", "mock", "none"], case_sensitive=False), help="The button and lights."
)
@click.option(
    "--camera", metavar="auto|pi|usb:N|PATH|none", help="PATH is a video, or a picture of the tray."
)
@click.option(
    "--settings",
    "settings_file",
    metavar="FILE",
    type=click.Path(path_type=Path, readable=False),
    help="The settings file. Options win over it.",
)
def serve(token: str | None, settings_file: Path | None, **options: Any) -> None:
    """Run the tower, and serve its page to every phone."""
    try:
        settings = load_settings(settings_file)
    except SettingsError as error:
        raise click.ClickException(str(error)) from None
    run_tower(overruled(settings, **options), token, demo=False)
