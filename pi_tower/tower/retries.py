"""A retried request gets its first answer. The game does this for its commands; this is for the rest."""

from contextlib import suppress
from typing import Any

from pi_tower.rules.actor import Actor
from pi_tower.rules.refusal import Refusal
from pi_tower.store import Answer, Store, StoreError


def recall(store: Store, actor: Actor, key: str | None) -> Answer | None:
    """Raises the first answer, if that was a refusal."""
    return store.recall(actor, key) if key else None


def remember(store: Store, actor: Actor, key: str | None, outcome: Refusal | dict[str, Any]) -> None:
    # A disk fault is no answer: the retry may find the disk mended.
    if key and not isinstance(outcome, StoreError):
        with suppress(StoreError):
            store.remember(actor, key, outcome)
