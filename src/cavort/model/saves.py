"""What a machine's terms tell of saved games."""

from __future__ import annotations

from cavort.model import terms
from cavort.model.statechart import Model

# These give every `slot var` another value.
LOADING_ACTIONS = ("load_slot", "new_game")
# These take the number of a slot.
NUMBERED = ("save_slot", "load_slot", "delete_slot", "has_slot", "slot")


def is_built_in(model: Model, name: str) -> bool:
    """Whether the engine's own word is meant, and none of the game's Python or of a kit."""
    function = model.functions.get(name)
    return bool(function and not function.foreign and all(function not in k.functions for k in model.kits))


def calls(model: Model, *names: str) -> list[terms.Call]:
    """Where the machine calls these words of the engine's."""
    meant = [model.functions[name] for name in names if is_built_in(model, name)]
    return [term for term in model.terms if isinstance(term, terms.Call) and term.function in meant]


def slot_variable(term: terms.Term, model: Model) -> str:
    """The NAME, if the term is a `slot(n).NAME`."""
    if isinstance(term, terms.Call) and term.function.name == "slot" and is_built_in(model, "slot"):
        return str(terms.constants(term.arguments[1])[0].value)
    return ""


def is_persistent(model: Model) -> bool:
    """Whether its actors leave something behind when their level closes."""
    return any(each.kept for each in model.variables.values()) or bool(calls(model, "remove_for_good"))
