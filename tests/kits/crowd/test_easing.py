import numpy as np

from tests.kits.crowd.support import Twins, machine


def test_members_ease_to_the_same_bits_as_actors():
    text = """
        machine m:
            var t = 0, a = 0, b = 0
            tick:
                a = ease_in_out_elastic(t) + ease_out_bounce(t)
                b = ease_in_sine(t) + ease_out_quint(t)
    """
    twins = Twins(machine(text), 50, t=np.linspace(-0.1, 1.1, 50))
    twins.step()
    assert len(set(twins.crowds[0]["a"])) > 30
