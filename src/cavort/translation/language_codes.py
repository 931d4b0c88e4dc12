"""The codes of languages, such as `de` and `pt-BR`."""

from __future__ import annotations

import re
from collections.abc import Collection

CODE = re.compile(r"[A-Za-z]{2,3}(?:[-_][A-Za-z0-9]{1,8})*")
_OWN_NAMES = {
    **{"ar": "العربية", "bg": "Български", "ca": "Català", "cs": "Čeština", "da": "Dansk", "de": "Deutsch"},
    **{"el": "Ελληνικά", "en": "English", "es": "Español", "et": "Eesti", "fa": "فارسی", "fi": "Suomi"},
    **{"fr": "Français", "he": "עברית", "hi": "हिन्दी", "hr": "Hrvatski", "hu": "Magyar", "id": "Indonesia"},
    **{"it": "Italiano", "ja": "日本語", "ko": "한국어", "lt": "Lietuvių", "lv": "Latviešu", "ms": "Melayu"},
    **{"nb": "Norsk", "nl": "Nederlands", "no": "Norsk", "pl": "Polski", "pt": "Português", "ro": "Română"},
    **{"ru": "Русский", "sk": "Slovenčina", "sl": "Slovenščina", "sr": "Српски", "sv": "Svenska"},
    **{"th": "ไทย", "tr": "Türkçe", "uk": "Українська", "vi": "Tiếng Việt", "zh": "中文"},
    **dict.fromkeys(("zh-cn", "zh-hans"), "简体中文"),
    **dict.fromkeys(("zh-tw", "zh-hant"), "繁體中文"),
}


def normalized(code: str) -> str:
    return code.strip().lower().replace("_", "-")


def with_parents(code: str) -> list[str]:
    """`pt-br` and then `pt`, for `pt_BR`."""
    steps = normalized(code).split("-", 8)
    return ["-".join(steps[:count]) for count in range(len(steps), 0, -1)]


def best_matches(code: str, languages: Collection[str]) -> list[str]:
    """Those that serve a player who asks for `code`, the best first. `pt-BR` serves if no `pt` does."""
    known, wanted = {normalized(each): each for each in languages}, with_parents(code)
    if found := [known[each] for each in wanted if each in known]:
        return found
    return [each for each in languages if with_parents(each)[-1] == wanted[-1]][:1]


def own_name(code: str) -> str:
    """What its speakers call it: `Deutsch`, or `Português (BR)`."""
    known = next((each for each in with_parents(code) if each in _OWN_NAMES), None)
    if known is None:
        return code
    region = code.strip()[len(known) + 1 :]
    return f"{_OWN_NAMES[known]} ({region})" if region else _OWN_NAMES[known]
