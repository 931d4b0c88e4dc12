import json
import random
from collections import Counter

import pygame
import pytest
from PIL import Image

from cavort.base.diagnostics import LoadError
from cavort.formats.sprites import read_sprite
from cavort.platform.render2d.images import Images
from tests.formats.aseprite_exporter import SIDE, Document, export, milliseconds

NESTED = Document(4, [("attack", 0, 1), ("windup", 0, 0), ("walk", 2, 3)])
UNTAGGED = Document(5, [("idle", 1, 2), ("walk", 3, 4)])
BLINKING = Document(5, [("blink", 0, 1), ("walk", 2, 3)], empty={("body", 1)})
SPACED = Document(7, [("idle", 0, 1), ("walk", 3, 4)], empty={("body", 2)})
DRESSED = Document(2, [("walk", 0, 1)], ("body", "hat"))
NAMESAKES = Document(4, [("stand", 0, 1), ("idle", 0, 0), ("sit", 2, 3), ("idle", 2, 2)])
RAISED = [{"name": "body", "cels": [{"frame": 0, "zIndex": 1}]}, {"name": "hat"}]
LONG = Document(14, [("walk", 0, 11), ("attack2", 12, 13)], title="16x16 hero (2)")


def loaded(path):
    """Each frame's ticks and canvas."""
    images = Images()

    def seen(frame):
        surface, canvas = images.surface(frame.picture), Image.new("RGBA", (SIDE, SIDE))
        picture = Image.frombytes("RGBA", surface.size, pygame.image.tobytes(surface, "RGBA"))
        canvas.paste(picture, (SIDE // 2 - frame.origin[0], SIDE - frame.origin[1]))
        return frame.ticks, canvas.tobytes()

    return {name: list(map(seen, each.frames)) for name, each in read_sprite(path).animations.items()}


def in_the_editor(document):
    animations = {}
    for name, first, last in document.tags or [("idle", 0, document.length - 1)]:
        animations[f"{name} 2" if name in animations else name] = [
            (milliseconds(frame) * 60 // 1000, document.picture(frame, document.layers).tobytes())
            for frame in range(first, last + 1)
        ]
    return animations


@pytest.mark.parametrize("array", [False, True])
@pytest.mark.parametrize(
    ("document", "options"),
    [
        (NESTED, {"split_tags": True}),
        (NESTED, {"split_tags": True, "form": "{tag}{tagframe1}"}),
        (NESTED, {"form": "{tag}_{tagframe}"}),
        (NESTED, {"form": "{outertag}/{frame000} {duration}"}),
        (NESTED, {"form": "{title}_{frame001}.png"}),
        (UNTAGGED, {"split_tags": True}),
        (UNTAGGED, {"form": "{title} #{tag} {tagframe}.aseprite"}),
        (SPACED, {"ignore_empty": True}),
        (SPACED, {"ignore_empty": True, "form": "{frame}"}),
        (SPACED, {"trim": True, "merge": True, "padding": 2, "extrude": True}),
        (NAMESAKES, {}),
        (DRESSED, {}),
        (DRESSED, {"split_layers": True}),
        (DRESSED, {"split_layers": True, "split_tags": True, "trim": True, "sort_keys": True}),
        (Document(2, [], ("z", "a"), {("z", 1)}), {"split_layers": True, "ignore_empty": True}),
        (Document(1, [], ("Layer 1", "Layer 2")), {"split_layers": True}),
        (LONG, {"split_tags": True, "sort_keys": True}),
        (LONG, {"form": "{tag}{tagframe}", "sort_keys": True}),
    ],
)
def test_the_frames_are_the_editors(tmp_path, document, options, array):
    assert loaded(export(tmp_path / "hero.json", document, array=array, **options)) == in_the_editor(document)


def test_split_layers_keep_their_blend_modes(tmp_path):
    modes = {"body": "normal", "hat": "addition"}
    layers = [{"name": "a group"}, *({"name": n, "opacity": 255, "blendMode": m} for n, m in modes.items())]
    path = export(tmp_path / "hero.json", DRESSED, split_layers=True, meta={"layers": layers})
    canvas = Image.frombytes("RGBA", (SIDE, SIDE), loaded(path)["walk"][0][1])
    assert [canvas.getpixel((x, 1))[:3] for x in range(3)] == [(10, 0, 7), (20, 50, 14), (10, 50, 7)]


def test_split_tags_of_one_name(tmp_path):
    path = export(tmp_path / "hero.json", NAMESAKES, split_tags=True, array=True)
    assert loaded(path) == in_the_editor(NAMESAKES)


@pytest.mark.parametrize(("tag", "names"), [(0, ["attack", "windup"]), (2, ["walk"])])
def test_one_tag_comes_with_those_inside_it(tmp_path, tag, names):
    path = export(tmp_path / "hero.json", NESTED, tag=NESTED.tags[tag])
    assert loaded(path) == {name: in_the_editor(NESTED)[name] for name in names}


def test_the_order_of_a_hash_does_not_matter(tmp_path):
    path = export(tmp_path / "hero.json", NESTED, split_tags=True)
    data = json.loads(path.read_bytes())
    path.write_text(json.dumps(data | {"frames": dict(reversed(data["frames"].items()))}), encoding="utf-8")
    assert loaded(path) == in_the_editor(NESTED)


def test_split_tags_with_an_item_tagname(tmp_path):
    renamed = [{"name": f"hero-{name}", "from": first, "to": last} for name, first, last in UNTAGGED.tags]
    path = export(tmp_path / "hero.json", UNTAGGED, split_tags=True, meta={"frameTags": renamed})
    assert loaded(path) == {f"hero-{name}": each for name, each in in_the_editor(UNTAGGED).items()}


@pytest.mark.parametrize("options", [{"split_tags": True}, {"ignore_empty": True}])
def test_slices_follow_the_documents_frames(tmp_path, options):
    keys = [{"frame": frame, "bounds": {"x": 2, "y": 4, "w": frame, "h": 1}} for frame in (1, 4)]
    path = export(tmp_path / "hero.json", SPACED, meta={"slices": [{"name": "hit", "keys": keys}]}, **options)
    frames = [frame for each in read_sprite(path).animations.values() for frame in each.frames]
    assert [each.boxes["hit"][0][2] if each.boxes else None for each in frames] == [None, 1, 1, 4]


@pytest.mark.parametrize(
    ("version", "shifted"),
    [
        ("1.1.7", 0),
        ("1.1.13", 1),
        ("1.2.34.1-x64", 1),
        ("1.2.35", 0),
        ("1.3-beta5-x64", 1),
        ("1.3-beta15", 0),
    ],
)
def test_old_versions_renumber_their_tags(tmp_path, version, shifted):
    tags = [{"name": "walk", "from": 3 - shifted, "to": 4 - shifted}]
    meta = {"version": version, "frameTags": tags}
    path = export(tmp_path / "hero.json", SPACED, ignore_empty=True, meta=meta)
    assert loaded(path) == {"walk": in_the_editor(SPACED)["walk"]}


def test_other_packers_count_the_frames_as_listed(tmp_path):
    meta = {"app": "another", "frameTags": [{"name": "walk", "from": 2, "to": 3}]}
    path = export(tmp_path / "hero.json", SPACED, ignore_empty=True, form="{frame}.png", meta=meta)
    assert loaded(path) == {"walk": in_the_editor(SPACED)["walk"]}


@pytest.mark.parametrize(
    ("documents", "options", "words"),
    [
        ([BLINKING], {"ignore_empty": True}, "lacks frame 2, .* `blink`.*Ignore Empty"),
        ([BLINKING], {"ignore_empty": True, "split_tags": True}, "lacks frame 2, .*Ignore Empty"),
        ([Document(5, BLINKING.tags, empty={("body", 0)})], {"ignore_empty": True}, "lacks frame 1, "),
        ([NESTED], {"frames": range(1, 4)}, "export all frames"),
        ([UNTAGGED], {"form": "{frame1}"}, "default Item Filename"),
        ([DRESSED], {"split_layers": True, "meta": {"layers": RAISED}}, "z-index.*Split Layers"),
        ([DRESSED], {"split_layers": True, "meta": {"layers": None}}, "Split Layers.*--list-layers"),
        ([DRESSED], {"split_layers": True, "form": "{frame}"}, "Split Layers"),
        ([DRESSED], {"split_layers": True, "form": "{title}", "array": True}, "Split Layers"),
        ([NESTED], {"split_tags": True, "meta": {"frameTags": None}}, "Split Tags.*--list-tags"),
        ([NESTED, LONG], {}, "several documents"),
    ],
)
def test_a_refusal_names_the_option(tmp_path, documents, options, words):
    with pytest.raises(LoadError, match=words):
        read_sprite(export(tmp_path / "hero.json", *documents, **options))


@pytest.mark.parametrize("array", [False, True])
def test_split_grid_is_refused(tmp_path, array):
    path = export(tmp_path / "hero.json", Document(2), form="hero.aseprite", array=array)
    before, _, after = path.read_text("utf-8").rpartition('"spriteSourceSize": {"x": 0')
    path.write_text(f'{before}"spriteSourceSize": {{"x": {SIDE}{after}', encoding="utf-8")
    with pytest.raises(LoadError, match="Split Grid"):
        read_sprite(path)


def test_any_options_give_the_editors_frames_or_a_refusal(tmp_path):
    chance, outcomes = random.Random(1), Counter()
    forms = [None, None, None, "{title}_{layer}_{tag}_{frame}", "{layer}/{tag}/{tagframe000}", "{frame}"]
    switches = [
        "split_tags",
        "split_layers",
        "ignore_empty",
        "trim",
        "merge",
        "extrude",
        "array",
        "sort_keys",
    ]
    for _ in range(300):
        tags, frame = [], 0
        for name in chance.sample(["idle", "walk", "run1", "a", "fall down"], chance.randint(2, 4)):
            first = frame + (chance.random() < 0.3)
            frame = first + chance.randint(2, 4)
            tags += [(name, first, frame - 1), (f"{name}.hit", frame - 1, frame - 1)][: chance.randint(1, 2)]
        layers = chance.choice([("body",), ("Layer 1", "arm (left)")])
        empty = {(layer, n) for layer in layers for n in range(frame) if chance.random() < 0.1}
        document = Document(frame + chance.randint(0, 1), tags, layers, empty)
        options = {each: chance.random() < 0.3 for each in switches} | {"form": chance.choice(forms)}
        try:
            found = loaded(export(tmp_path / "hero.json", document, **options))
        except LoadError as error:
            assert any(each in str(error) for each in ("Split", "Ignore Empty"))
            assert options["split_layers"] or options["ignore_empty"] or options["form"]
            outcomes["refused"] += 1
        else:
            assert found == in_the_editor(document), (document, options)
            outcomes["right"] += 1
    assert outcomes["right"] > 170 and outcomes["refused"] > 20


def test_through_the_commands(cli, tmp_path):
    for folder in ("g/art", "g/machines"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "g/game.toml").write_text("size = [64, 64]", encoding="utf-8")
    machine = 'machine main:\n    var x = 2, y = 4\n    enter: play("walk")\n'
    (tmp_path / "g/machines/main.fsm").write_text(machine, encoding="utf-8")
    sheets = []
    for number, options in enumerate([{}, {"split_tags": True, "trim": True, "padding": 1}]):
        export(tmp_path / "g/art/main.json", NESTED, **options)
        cli("check g --strict")
        cli(f"run g --headless --ticks 1 --screenshot game{number}.png")
        with Image.open(tmp_path / f"game{number}.png") as picture:
            assert picture.convert("RGB").getpixel((0, 1)) == NESTED.picture(2, ["body"]).getpixel((0, 1))[:3]
    for number, options in enumerate([{}, {"split_tags": True, "split_layers": True, "array": True}]):
        export(tmp_path / "hero.json", Document(4, NAMESAKES.tags, DRESSED.layers), **options)
        cli(f"view hero.json --only stand,sit --screenshot view{number}.png")
        sheets.append((tmp_path / f"view{number}.png").read_bytes())
    assert sheets[0] == sheets[1]
    export(tmp_path / "g/art/main.json", BLINKING, ignore_empty=True)
    for command in ("check g", "run g --headless --ticks 1", "view g/art/main.json --screenshot no.png"):
        result = cli(command, 1)
        assert "without Ignore Empty" in result.stdout + result.stderr
