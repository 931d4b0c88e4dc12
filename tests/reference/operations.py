"""What the manual says of collections and strings, by the name under which each operation is written.

Nothing here calls the engine's operations. Every argument is a copy, and a change is made in place.
"""

import re

from cavort.model.random import mix
from tests.reference.values import FaultError, Members, Row, joined, kind_of, shown


def require(condition):
    if not condition:
        raise FaultError


def whole(number):
    require(number == int(number))
    return int(number)


def place(items, index):
    """Where an index or a key that must be there points."""
    if isinstance(items, dict):
        require(index in items)
        return index
    require(-len(items) <= whole(index) < len(items))
    return int(index)


def in_turn(site, turn):
    """The manual fixes only what a roll depends on, so the mixing follows the engine's formula."""
    return mix(site + (turn + 1) * 0x9E37_79B9_7F4A_7C15)


def _item(items, index):
    if items is None or isinstance(items, Row):
        require(items and index in list(items.cells)[1:])
        return items.cells[index]
    return items[place(items, index)]


def _slice(items, *bounds):
    require(bounds[2] != 0)
    return items[slice(*(each if each is None else whole(each) for each in bounds))]


def _range(start, stop, step):
    require(step != 0)
    bounds = (0, start, step) if stop is None else (start, stop, step)
    return [float(each) for each in range(*map(whole, bounds))]


def _index(items, item):
    require(item in items)
    return float(items.index(item))


def _sum(items, total):
    for each in items:
        total += each
    return total


def _keyed(items, by):
    items = list(items)
    require(by is None or len(by) == len(items))
    return list(zip(items if by is None else by, items, strict=True))


def _sorted(items, by, reverse):
    """Each item goes in behind all that do not belong after it, so ties keep their order."""
    done = []
    for key, item in _keyed(items, by):
        done.insert(sum(other >= key if reverse else other <= key for other, _ in done), (key, item))
    return [item for _, item in done]


def _first(reverse):
    def extreme(items, by, *default):
        candidates = [*_sorted(items, by, reverse), *default]
        require(candidates)
        return candidates[0]

    return extreme


def _pick(items, roll, weights):
    items = list(items)
    weights = [1.0] * len(items) if weights is None else weights
    require(len(weights) == len(items) and any(weights) and min(weights) >= 0)
    goal = roll * _sum(weights, 0.0)
    return next(item for at, item in enumerate(items) if goal < _sum(weights[: at + 1], 0.0))


def _shuffled(items, roll):
    items = list(items)
    for last in reversed(range(1, len(items))):
        other = in_turn(int(roll * 2**53), last) % (last + 1)
        items[last], items[other] = items[other], items[last]
    return items


def _to_pop(items, index=-1.0):
    return _item(list(items), index)


def _number(value):
    require(not isinstance(value, str) or re.fullmatch(r" *-?\d+(\.\d*)? *", value))
    return float(value)


def _split(text, separator, most):
    require(separator != "")
    return text.split(separator, whole(most))


_AS_IN_PYTHON = (
    *("upper", "lower", "capitalize", "title", "strip", "lstrip", "rstrip"),
    *("startswith", "endswith", "isdigit", "replace"),
)
READING = {
    "len": lambda items: float(len(items)),
    "[]": _item,
    "[:]": _slice,
    "in": lambda items, item: item in items,
    "==": lambda left, right: left == right,
    "+": lambda left, right: left + right,
    "*": lambda items, times: items * whole(times) if items else items,
    "|": lambda left, right: left | right if isinstance(left, dict) else Members([*left, *right]),
    "&": lambda left, right: Members(each for each in left if each in right),
    "-": lambda left, right: Members(each for each in left if each not in right),
    ".get": dict.get,
    ".keys": list,
    ".values": lambda entries: list(entries.values()),
    ".items": lambda entries: [[key, each] for key, each in entries.items()],
    ".index": _index,
    ".count": lambda items, item: float(items.count(item)),
    ".pop": _to_pop,
    "range": _range,
    "enumerate": lambda items, start: [[float(at), each] for at, each in enumerate(items, whole(start))],
    "zip": lambda *sources: [list(each) for each in zip(*sources, strict=False)],
    "reversed": lambda items: list(items)[::-1],
    "list": list,
    "set": Members,
    "dict": dict,
    "sum": _sum,
    "any": any,
    "all": all,
    "sorted": _sorted,
    "min": _first(reverse=False),
    "max": _first(reverse=True),
    "pick": _pick,
    "shuffled": _shuffled,
    "str": shown,
    "float": _number,
    "int": lambda value: float(int(_number(value))),
    ".join": lambda between, items: joined([part for each in items for part in (between, each)][1:]),
    ".split": _split,
    ".find": lambda text, part: float(text.find(part)),
    **{f".{name}": getattr(str, name) for name in _AS_IN_PYTHON},
    **{"<": str.__lt__, "<=": str.__le__, ">": str.__gt__, ">=": str.__ge__},
}


def _store(items, index, item):
    items[index if isinstance(items, dict) else place(items, index)] = item


def _delete(items, index):
    del items[place(items, index)]


def _listed(items):
    return items.items if isinstance(items, Members) else items


def _remove(items, item):
    require(item in items)
    _listed(items).remove(item)


def _discard(items, item):
    if item in items:
        (_delete if kind_of(items) == "dict" else _remove)(items, item)


def _update(items, more):
    for each in more:
        if isinstance(items, dict):
            items[each] = more[each]
        else:
            items.add(each)


# Each with the number of its own arguments. After those come the indexes of the part that it changes.
CHANGING = {
    "[]=": (_store, 2),
    "del": (_delete, 1),
    ".append": (list.append, 1),
    ".extend": (list.extend, 1),
    ".insert": (lambda items, index, item: items.insert(whole(index), item), 2),
    ".pop": (lambda items: _delete(_listed(items), -1.0), 0),
    ".remove": (_remove, 1),
    ".add": (Members.add, 1),
    ".discard": (_discard, 1),
    ".update": (_update, 1),
}
