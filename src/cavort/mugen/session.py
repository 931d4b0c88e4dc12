"""For `replay --test`: a character's state is a number."""

from cavort.runtime.actor import Actor


def state_expectation(actor: Actor) -> str | None:
    return f"stateno == {actor.state}" if actor.state.isdigit() else None
