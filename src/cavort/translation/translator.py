"""Puts text into one language, as it is to be shown."""

from __future__ import annotations

import re
from collections.abc import Callable

from cavort.model.values import LocalizedText
from cavort.translation.engine_words import ENGLISH, PREFIX

_KEY = re.compile(r"\{key:([\w.]+)\}")


class Translator:
    def show(self, text: str | LocalizedText, binding_label: Callable[[str], str] = str) -> str:
        """`binding_label` names the key or button of the input in a `{key:jump}`."""
        if isinstance(text, str):
            return _KEY.sub(lambda found: binding_label(found[1]), text) if "{key:" in text else text
        return "".join(
            self.show(each, binding_label)
            if isinstance(each, str)
            else ENGLISH.get(each.key.removeprefix(PREFIX), each.key)
            for each in text.parts
        )
