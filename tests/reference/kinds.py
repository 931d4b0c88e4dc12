"""The types of random values."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Kind:
    name: str
    item: "Kind | None" = None
    key: "Kind | None" = None

    def __str__(self):
        inner = ", ".join(str(each) for each in (self.key, self.item) if each)
        return f"{self.name}[{inner}]" if inner else self.name

    @property
    def member(self):
        """What a loop over it gives."""
        return self.key or self.item or STRING

    @property
    def core(self):
        return self.item.core if self.item else self

    @property
    def has_order(self):
        return self.item.has_order if self.name == "list" else self in (NUMBER, STRING)

    @property
    def empty(self):
        by_name = {"list": "[]", "set": "set()", "dict": "{}", "float": "0", "bool": "false", "str": '""'}
        return (by_name | {"text": '""'}).get(self.name, "none")

    def inside(self):
        return [self, *(self.item.inside() if self.item else ())]


NUMBER, BOOLEAN, STRING, TEXT, ACTOR, ROW = map(Kind, ("float", "bool", "str", "text", "main", "data.items"))


def list_of(item):
    return Kind("list", item)


def set_of(item):
    return Kind("set", item)


def random_collection(dice, core):
    kind = core
    for _ in range(dice.choice((1, 1, 2, 2, 2, 3))):
        # What a set holds cannot be changed, so they are commoner as the innermost.
        name = dice.choice(
            ("list", "list", "dict", "set", *(("set", "dict") if kind == core else ("list", "dict")))
        )
        kind = Kind(name, kind, dice.choice((NUMBER, STRING)) if name == "dict" else None)
    return kind
