import cavort


@cavort.trigger
def doubled(actor: cavort.Actor, value: float = 1) -> float:
    return 2 * value
