"""Writes a small document as Aseprite's Export Sprite Sheet would, under any of its options."""

import json
import re
from dataclasses import dataclass, field

from PIL import Image

SIDE = 4


@dataclass
class Document:
    """Each cel is a row of two pixels, whose colour tells its layer and frame."""

    length: int
    tags: list = field(default_factory=list)  # name, first and last frame
    layers: tuple = ("body",)
    empty: set = field(default_factory=set)  # of layer and frame
    title: str = "hero"

    def picture(self, frame, layers):
        image = Image.new("RGBA", (SIDE, SIDE))
        for height, layer in enumerate(self.layers):
            if layer in layers and (layer, frame) not in self.empty:
                image.paste((10 + frame * 10, 50 * height, 7, 255), (height, 1, height + 2, 2))
        return image

    def around(self, frame, pick=min):
        tags = [tag for tag in self.tags if tag[1] <= frame <= tag[2]]
        return pick(tags, key=lambda tag: tag[2] - tag[1], default=None)


def milliseconds(frame):
    return 50 * (1 + frame % 3)


def _name(form, **values):
    def value(match):
        start = match[2]
        return f"{values[match[1]] + int(start):0{len(start)}}" if start else str(values[match[1]])

    return re.sub(r"\{([a-z]+)([0-9]*)\}", value, form)


def _entries(document, options):
    tags = document.tags if options.get("split_tags") and document.tags else [options.get("tag")]
    groups = [[each] for each in document.layers] if options.get("split_layers") else [document.layers]
    for tag in tags:
        frames = range(tag[1], tag[2] + 1) if tag else options.get("frames", range(document.length))
        for layers in groups:
            layer = layers[0] if options.get("split_layers") else ""
            parts = " ({layer})" * bool(layer) + " #{tag}" * bool(tag) + " {frame}" * (len(frames) > 1)
            for number, frame in enumerate(frames):
                inner, outer = tag or document.around(frame), document.around(frame, max)
                name = _name(
                    options.get("form") or "{title}" + parts + ".aseprite",
                    title=document.title,
                    layer=layer,
                    tag=inner[0] if inner else "",
                    outertag=outer[0] if outer else "",
                    frame=number,
                    tagframe=frame - inner[1] if inner else number,
                    duration=milliseconds(frame),
                )
                picture = document.picture(frame, layers)
                if picture.getbbox() or not options.get("ignore_empty"):
                    yield name, frame, picture


def _box(*numbers):
    return dict(zip("xywh", numbers, strict=True))


def export(path, *documents, meta=(), **options):
    entries = [entry for each in documents for entry in _entries(each, options)]
    padding, extrude = options.get("padding", 0), options.get("extrude", False)
    step = SIDE + 2 * padding + 2
    sheet, frames, spans = Image.new("RGBA", (step * len(entries), step)), [], {}
    for index, (name, frame, picture) in enumerate(entries):
        bounds = (picture.getbbox() or (0, 0, 1, 1)) if options.get("trim") else (0, 0, SIDE, SIDE)
        cut = picture.crop(bounds)
        x = spans.setdefault((cut.size, cut.tobytes()) if options.get("merge") else index, index * step)
        if extrude:
            sheet.paste(cut.resize((cut.width + 2, cut.height + 2), 0), (x + padding, padding))
        sheet.paste(cut, (x + padding + extrude, padding + extrude))
        said = {
            "frame": _box(x + extrude, int(extrude), cut.width + 2 * padding, cut.height + 2 * padding),
            "spriteSourceSize": _box(*bounds[:2], *cut.size),
            "sourceSize": {"w": SIDE, "h": SIDE},
            "duration": milliseconds(frame),
        }
        frames.append((name, said))
    sheet.save(path.with_suffix(".png"))
    if options.get("array"):
        listed = json.dumps([{"filename": name, **said} for name, said in frames])
    else:
        pairs = sorted(frames, key=lambda each: each[0]) if options.get("sort_keys") else frames
        listed = "{" + ", ".join(f"{json.dumps(name)}: {json.dumps(said)}" for name, said in pairs) + "}"
    about = {
        "app": "https://www.aseprite.org/",
        "version": "1.3.15-x64",
        "frameTags": [{"name": n, "from": a, "to": b} for each in documents for n, a, b in each.tags],
        "layers": [{"name": n, "opacity": 255, "blendMode": "normal"} for d in documents for n in d.layers],
        **dict(meta),
    }
    path.write_text(f'{{"frames": {listed}, "meta": {json.dumps(about)}}}', encoding="utf-8")
    return path
