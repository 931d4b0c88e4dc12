"""The words for a menu of languages."""

from __future__ import annotations

from cavort.model.declarations import Role, declare
from cavort.model.maths import bounded_text
from cavort.model.values import AnyText, LocalizedText, Message
from cavort.runtime.actor import Actor
from cavort.translation.engine_words import LANGUAGE_NAME


def _languages(actor: Actor) -> tuple[str, ...]:
    """The codes that head the columns of [`text/*.csv`](../guides/translation.md), the fallback first."""
    return actor.machine.library.assets.catalog.languages


def _language_name(actor: Actor, code: str) -> AnyText:
    """What a language calls itself, whichever is being shown: `Deutsch` for "de"."""
    return bounded_text(LocalizedText((Message(LANGUAGE_NAME, (("code", code),)),)))


LANGUAGES = declare(_languages, Role.TRIGGER)
NAME_OF_LANGUAGE = declare(_language_name, Role.TRIGGER)
FUNCTIONS = (LANGUAGES, NAME_OF_LANGUAGE)
