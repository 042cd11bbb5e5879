"""`pi-tower card`: the printable card."""

from pathlib import Path
from typing import BinaryIO

import click

from pi_tower.settings import SettingsError, load_settings
from pi_tower.system.card import card_html


@click.command()
@click.argument("file", type=click.File("wb"), default="tower-card.html")
@click.option("--settings", "settings_file", type=click.Path(path_type=Path), help="The settings file.")
def card(file: BinaryIO, settings_file: Path | None) -> None:
    """Write a card to print, with QR codes for the tower's Wi-Fi and page, and what the lights mean."""
    try:
        page = card_html(load_settings(settings_file))
        # The file is opened, and so emptied, only at its first use.
        file.write(page.encode())
        file.flush()
    except SettingsError as error:
        raise click.ClickException(str(error)) from None
    except OSError as error:
        raise click.ClickException(f"{file.name} cannot be written: {error.strerror}.") from None
    click.echo(f"Wrote {file.name}. Open it in a browser and print it.", err=True)
