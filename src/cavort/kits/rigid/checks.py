"""What `cavort check` asks about rigid bodies."""

from __future__ import annotations

from cavort.model import terms
from cavort.model.statechart import Model


def is_ground(model: Model) -> bool:
    has_joints = any(terms.built_in_name(term) in ("weld", "hinge") for term in model.terms)
    return model.variables["body"].default != "dynamic" or has_joints
