"""The game as a JSON file: each campaign's events, and nothing about seats."""

import json
from collections.abc import Iterator
from contextlib import closing
from typing import Any, Literal

from pydantic import BaseModel, Field, StrictInt, ValidationError

from pi_tower.game.audit import audit_event, audit_table
from pi_tower.game.events import Event
from pi_tower.rules.fields import json_number
from pi_tower.rules.refusal import Refusal, explain, missing
from pi_tower.store import campaigns
from pi_tower.store.database import Database
from pi_tower.store.errors import StoreError
from pi_tower.store.journal import Journal

FORMAT = "pi-tower-game"
VERSION = 1


class _Campaign(BaseModel):
    event_count: StrictInt
    events: list[Any] = Field(min_length=1)


class Export(BaseModel):
    version: Literal[1]
    current: StrictInt = Field(ge=0)
    campaigns: list[_Campaign] = Field(min_length=1)


def write_export(database: Database, only: int | None = None) -> Iterator[str]:
    """The text in pieces, so that a long game is never in memory whole. It closes the database at the end."""
    with closing(database):
        database.run("BEGIN")
        ids = [id for id in campaigns.campaign_ids(database) if only in (None, id)]
        if not ids:
            raise missing("campaign")
        names = {campaign.id: campaign.name for campaign in campaigns.listed(database)}
        current = 0 if only else ids.index(campaigns.current_id(database))
        yield f'{{"format": "{FORMAT}", "version": {VERSION}, "current": {current}, "campaigns": ['
        for id in ids:
            count = database.scalar("SELECT max(id) FROM events WHERE campaign = ?", id)
            comma = "" if id == ids[0] else ","
            yield f'{comma}\n{{"name": {json.dumps(names.get(id))}, "event_count": {count}, "events": ['
            for event, _ in Journal(database, id).in_order():
                # ASCII with escapes survives an editor that saves in any code page.
                text = json.dumps(event.model_dump(mode="json", exclude_defaults=True))
                yield f"{',' if event.id > 1 else ''}\n{text}"
            yield "\n]}"
        yield "]}\n"


def read_export(data: bytes) -> Export:
    if not data.strip(b" \t\r\n\0\xef\xbb\xbf\xff\xfe"):
        raise _refused("it is empty")
    try:
        # Given bytes, json tells UTF-8, UTF-16 and UTF-32 apart, with or without a BOM.
        document = json.loads(data, parse_float=json_number, object_pairs_hook=_without_repeats)
    except UnicodeDecodeError:
        raise _refused("it is not text in UTF-8 or UTF-16") from None
    except json.JSONDecodeError as error:
        cut = error.pos >= len(error.doc.rstrip()) or error.msg.startswith("Unterminated")
        cause = "it is cut off" if cut else f"it is not valid JSON ({error.msg})"
        raise _refused(f"{cause}, at line {error.lineno}, column {error.colno}") from None
    except RecursionError:
        raise _refused("it is nested too deeply") from None
    except ValueError as error:
        raise _refused(str(error)[:200]) from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise _refused("it is not a game exported by pi-tower")
    if type(version := document.get("version")) is int and version > VERSION:
        raise Refusal(
            "newer",
            f"That file comes from a newer version of pi-tower (format {version}; this one reads up to "
            f"{VERSION}). Upgrade pi-tower to import it. Nothing was changed.",
            400,
        )
    try:
        export = Export.model_validate(document)
    except ValidationError as error:
        raise _refused(f"it is damaged. {explain(error)}") from None
    if export.current >= len(export.campaigns):
        raise _refused("it is damaged. Its current campaign is missing")
    return export


def check_export(data: bytes) -> None:
    """Refuse a file that could not be imported, without touching any folder."""
    with closing(Database.for_writing(None)) as database, database.transaction():
        add_campaigns(database, read_export(data))


def add_campaigns(database: Database, export: Export) -> Journal:
    """Replay each campaign into the database, beside those there. Call it in a transaction."""
    ids = [_add_campaign(database, campaign, number) for number, campaign in enumerate(export.campaigns, 1)]
    return campaigns.switch(database, ids[export.current])


def _add_campaign(database: Database, campaign: _Campaign, number: int) -> int:
    journal = campaigns.blank(database)
    where = f"campaign {number}"
    try:
        if campaign.event_count != len(campaign.events):
            raise ValueError(f"it should have {campaign.event_count} events, and has {len(campaign.events)}")
        for position, fields in enumerate(campaign.events, 1):
            where = f"campaign {number}, event {position}"
            event = Event.model_validate(fields)
            table = journal.replayed(event)
            audit_event(event, position, table)
            journal.append(event, table)
        where = f"campaign {number}"
        audit_table(journal.table())
    except StoreError:
        raise
    except ValueError as error:
        cause = explain(error) if isinstance(error, ValidationError) else str(error)[:300]
        raise _refused(f"it is damaged at {where}: {cause}") from None
    return journal.campaign


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise ValueError("it is damaged: an object has the same key twice")
    return fields


def _refused(cause: str) -> Refusal:
    message = f"That file cannot be imported: {cause.rstrip('.')}. Nothing was changed."
    return Refusal("bad-file", message.encode(errors="replace").decode(), 400)
