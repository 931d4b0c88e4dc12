"""What to write in place of what Python, JavaScript, Lua, C# or GDScript would take for a collection."""

from __future__ import annotations

from cavort.model.types import STRING, Type

_PICK = "for a random item, write `pick(xs)`"
_SHUFFLE = "write `xs = shuffled(xs)`"
_LEN = "write `len(...)` around it"
_IN = "write `value in ...`"
_SETS = "sets have `|`, `&` and `-`"
SUBSET = "to test whether one holds all of another, write `all(each in a for each in b)`"

_FUNCTIONS = {
    **dict.fromkeys(("choice", "choose", "pick_random"), _PICK),
    "choices": "write `pick(xs, weights=ws)`",
    "sample": "write `shuffled(xs)[:n]`",
    "shuffle": _SHUFFLE,
    "sort": "write `xs.sort()` or `sorted(xs)`",
    **dict.fromkeys(("length", "size"), "write `len(...)`"),
    "tuple": "machines have no tuples, so use a list",
    "map": "write a comprehension, as in `[abs(x) for x in xs]`",
    "filter": "write a comprehension, as in `[x for x in xs if x > 0]`",
    "next": "take the first item of a list, as in `[x for x in xs if x > 0][0]`",
    "bool": "a collection is a condition as it stands, and holds unless it is empty",
}
# By the kind of value, or "" for any collection or string.
_METHODS = {
    "": {
        **dict.fromkeys(("len", "length", "size"), _LEN),
        **dict.fromkeys(("contains", "has", "has_key", "containskey", "includes"), _IN),
        **dict.fromkeys(("empty", "is_empty", "isempty"), "compare its `len(...)` with 0"),
        **{name: _FUNCTIONS[name] for name in ("map", "filter", "pick_random")},
    },
    "list": {
        **dict.fromkeys(("add", "push", "push_back"), "did you mean `append`?"),
        **dict.fromkeys(("find", "indexof"), "did you mean `index`?"),
        **dict.fromkeys(("erase", "discard"), "did you mean `remove`?"),
        "shuffle": _SHUFFLE,
    },
    "set": {
        "append": "did you mean `add`?",
        **dict.fromkeys(("union", "intersection", "difference"), _SETS),
        **dict.fromkeys(("issubset", "issuperset"), SUBSET),
    },
    "dict": {
        **dict.fromkeys(("add", "append", "put", "set"), "write `d[key] = value`"),
        **dict.fromkeys(("remove", "discard", "erase", "delete"), "write `del d[key]`"),
        "setdefault": "write `d[key] = d.get(key, default)`",
    },
    "string": {
        "format": 'write f"...{value}"',
        "append": "join strings with `+`",
    },
}


def for_function(name: str) -> str:
    return f"; {_FUNCTIONS[name]}" if name in _FUNCTIONS else ""


def for_method(kind: Type, name: str) -> str:
    if not (kind.item or kind == STRING):
        return ""
    if kind.item and name == "join":
        return '; the separator comes first, as in `", ".join(names)`'
    cure = _METHODS[kind.name].get(name.lower()) or _METHODS[""].get(name.lower())
    return f"; {cure}" if cure else ""


def for_attribute(kind: Type, name: str, has_tables: bool) -> str:
    """For `value.name`, where the value is a collection or a string."""
    if name.lower() in ("len", "length", "size", "count"):
        return f"; {_LEN}"
    if kind.key and name in ("keys", "values", "items"):
        return f"; write `.{name}()`, with brackets"
    if kind.key == STRING:
        return f'; for a key, write `["{name}"]`'
    if kind.item and kind.item.name in ("actor", "row") and not kind.key:
        return f"; go through its items, as in `[each.{name} for each in ...]`"
    if kind == STRING and has_tables:
        return "; a loop over a table, or a `pick` from it, gives keys, so for rows write `rows(data.TABLE)`"
    return ""
