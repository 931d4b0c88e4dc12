"""What a random program may hold, and the names that all of them share."""

from dataclasses import dataclass
from random import Random

FEATURES = (
    *("nesting", "layers", "choices", "finals", "history", "stack", "events", "buffers", "since"),
    *("previous", "freeze", "random", "button_runs", "extends", "actors", "screens", "controllers"),
    "actions",  # without it there are only states and arrows
)
# Each of the others needs `collections`, and that needs `actions`.
VALUE_FEATURES = ("collections", "rows", "text", "slots", "faults")
BUTTONS = ("a", "b", "c", "d", "e", "f")
EVENTS = ("ping", "hit")


@dataclass(frozen=True)
class Recipe:
    features: frozenset[str] = frozenset(FEATURES)
    states: int = 8  # about how many a machine has
    rules: int = 3  # at most, for each state, beside runs of button rules
    buttons: int = len(BUTTONS)

    def __post_init__(self):
        if unknown := set(self.features) - {*FEATURES, *VALUE_FEATURES}:
            raise ValueError(f"no such features: {sorted(unknown)}")

    def __contains__(self, feature):
        return feature in self.features


def random_recipe(seed):
    """Often few features, since the compiler takes short cuts in machines that lack some."""
    dice = Random(f"recipe {seed}")
    share = dice.choice((0.2, 0.5, 0.8))
    features = {each for each in FEATURES if dice.random() < share} | {"actions"}
    if dice.random() < 0.6:
        features.add("nesting")
    return Recipe(frozenset(features), states=dice.randint(2, 12), rules=dice.randint(1, 4))


def collection_recipe(seed):
    """Few states, whose blocks and conditions are full of collections and loops."""
    dice = Random(f"collection recipe {seed}")
    features = {each for each in FEATURES if dice.random() < 0.25} - {"button_runs", "finals"}
    features |= {each for each in ("actors", "rows", "text", "slots") if dice.random() < 0.5}
    features |= {"faults"} if dice.random() < 0.25 else set()
    return Recipe(
        frozenset(features | {"actions", "collections"}), states=dice.randint(2, 3), rules=2, buttons=3
    )
