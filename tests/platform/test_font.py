import random
import string
import unicodedata

import pygame
import pytest

from cavort.platform.render2d import font
from cavort.platform.render2d.font import LINE_HEIGHT, WHITE, measure, render


def ink(text, **options):
    picture = render(text, WHITE, **options)
    return frozenset(
        (x, y) for x in range(picture.width) for y in range(picture.height) if picture.get_at((x, y)).a
    )


def rows(text):
    return min(y for _, y in ink(text)), max(y for _, y in ink(text))


def test_every_drawn_or_composed_character_has_a_shape_of_its_own():
    characters = (
        string.printable[:94] + "←↑→↓♥\ufffd" + "àáâãäåæçèéêëìíîïñòóôõöøùúûüýÿßÀÅÇÉÑÖÜčďěłńřśšťůžęğşőế"
    )
    assert len({ink(character) for character in characters}) == len(characters)


def test_capitals_are_seven_high_and_descenders_hang_below():
    assert {rows(letter) for letter in string.ascii_uppercase.replace("Q", "") + string.digits} == {(3, 9)}
    assert {rows(letter)[1] for letter in "gjpqyç"} == {11}
    assert rows("É") == (0, 9)


def test_letters_are_proportional_and_digits_are_not():
    assert measure("i")[0] < measure("n")[0] < measure("m")[0]
    assert len({measure(digit) for digit in string.digits}) == 1


def test_an_accent_is_added_to_its_letter_however_it_was_typed():
    assert ink("e") < ink("é") == ink(unicodedata.normalize("NFD", "é"))


def test_other_scripts_are_borrowed_and_stand_on_the_baseline():
    pygame.quit()
    assert len({ink(letter) for letter in "ҖәҒӨ\ufffd"}) == 5
    assert {rows(letter)[1] for letter in "әҒӨ"} == {9}


def test_cyrillic_and_greek_match_the_latin_letters():
    assert [ink(each) for each in "аеоёїΑο"] == [ink(each) for each in "aeoëïAo"]
    for alphabet in ("абвгдеёжзийклмнопрстуфхцчшщъыьэюяєіїґђјљњћџў", "αβγδεζηθικλμνξοπρστυφχψωάώ"):
        assert len({frozenset(ink(each)) for each in alphabet + alphabet.upper()}) == 2 * len(alphabet)
    assert {rows(each) for each in "вгжзиклмнптчшъыьэюяαεπστω"} == {rows("x")}


def test_lines_stack():
    assert measure("Hi\n\nthere") == (measure("there")[0], 3 * LINE_HEIGHT)
    assert ink("\r\nHi") == {(x, y + LINE_HEIGHT) for x, y in ink("Hi")}


def test_scale_makes_whole_blocks():
    assert ink("g", scale=2) == {(2 * x + a, 2 * y + b) for x, y in ink("g") for a in (0, 1) for b in (0, 1)}


def test_an_outline_surrounds_the_ink():
    picture = render(".", (255, 0, 0), outline=(0, 0, 255))
    assert ink(".", outline=(0, 0, 255)) == {(x, y) for x in range(3) for y in range(9, 12)}
    assert (picture.get_at((1, 10)), picture.get_at((0, 9))) == ((255, 0, 0, 255), (0, 0, 255, 255))


@pytest.mark.parametrize(
    "text", ["", " ", "\n", "\0", "\ud800", "\u0301", "\u200b", "日本", "😀", "e" + "\u0301" * 50]
)
def test_awkward_text_has_the_size_that_was_measured(text):
    width, height = measure(text, 2)
    assert render(text, WHITE, 2).size == (width, height)
    assert render(text, WHITE, 2, (0, 0, 0)).size == (width + 4, height + 4)


def test_any_characters_can_be_drawn():
    chance = random.Random(1)
    text = "".join(chr(chance.randrange(chance.choice([0x500, 0x3000, 0x110000]))) for _ in range(600))
    assert render(text, WHITE).size == measure(text)


def test_endless_text_is_cut_off():
    assert render("m" * 1_000_000, WHITE).size == (font.MAX_SIDE, LINE_HEIGHT)
    assert measure("i\n" * 100_000) == (1, font.MAX_SIDE)


@pytest.mark.parametrize(("count", "scale"), [(font.MAX_CACHED_PICTURES, 1), (10, 80)])
def test_the_cache_keeps_what_is_used_and_drops_the_rest(count, scale):
    used, unused = render("used", WHITE), render("unused", WHITE)
    for number in range(count):
        render(f"n{number}", WHITE, scale)
        assert render("used", WHITE) is used
    assert render("unused", WHITE) is not unused
