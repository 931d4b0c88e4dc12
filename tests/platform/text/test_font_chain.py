from cavort.platform.text.fonts import Fonts
from cavort.runtime.library import Assets


def test_the_built_in_font_lacks_what_it_shows_as_a_box():
    assert Fonts(Assets()).default.lacks("Größe\tЖ\n猫と猫 é\u200d") == "猫と"
