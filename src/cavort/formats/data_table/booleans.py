"""True and false, as spreadsheets write them in their languages."""

from __future__ import annotations

_SPREADSHEETS = (
    "WAHR FALSCH, VRAI FAUX, VERDADERO FALSO, VERO FALSO, VERDADEIRO FALSO, WAAR ONWAAR, SANT FALSKT, "
    "SAND FALSK, SANN USANN, TOSI EPÄTOSI, PRAWDA FAŁSZ, PRAVDA NEPRAVDA, IGAZ HAMIS, ИСТИНА ЛОЖЬ, "
    "ІСТИНА ХИБНІСТЬ, DOĞRU YANLIŞ, CERT FALS, ADEVĂRAT FALS, ΑΛΗΘΕΣ ΨΕΥΔΕΣ, TRUE FALSE"
)
_TYPED = "1 0, YES NO, Y N, ON OFF, X -, JA NEIN, OUI NON, SÍ NO, SI NO"


def _words(pairs: str) -> dict[str, bool]:
    return {word: not at for pair in pairs.split(", ") for at, word in enumerate(pair.split())}


_SURE = _words(_SPREADSHEETS)
_ALL = _SURE | _words(_TYPED)


def plain_boolean(text: str) -> bool | None:
    """What can mean nothing else. Other languages need their capitals, as `sand` is also a kind of ground."""
    return _SURE.get(text.upper() if text.lower() in ("true", "false") else text)


def boolean(text: str) -> bool | None:
    """In a column that is declared with `:bool`."""
    return _ALL.get(text.upper())
