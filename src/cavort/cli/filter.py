"""`cavort filter`: colour filters over an image file."""

from __future__ import annotations

from collections.abc import Callable
from math import isfinite
from pathlib import Path
from typing import Any

import click

_PATH = click.Path(path_type=Path, readable=False)
_LEVEL, _SHIFT = click.FloatRange(0, 255), click.FloatRange(-255, 255)
# Each filter's type (None for a flag), the name of its value, and its help.
_FILTERS: dict[str, tuple[Any, str, str]] = {
    "gray": (None, "", "The mean of red, green and blue."),
    "hue": (click.FloatRange(0, 360), "H", "Set the hue: 0 is red, 120 green, 240 blue."),
    "saturation": (_LEVEL, "S", "Set the saturation."),
    "value": (_LEVEL, "V", "Set the brightness."),
    "shift-hue": (float, "N", "Turn the hue by N degrees."),
    "shift-saturation": (_SHIFT, "N", "Add to the saturation."),
    "shift-value": (_SHIFT, "N", "Add to the brightness."),
    "checker": (None, "", "Make the pixels transparent where x + y is even."),
    "fade": (None, "", "Lower alpha by 4 more on each row down."),
    "fade-by": (_LEVEL, "N", "The same, by N a row."),
    "opacity": (click.FloatRange(0, 1), "SHARE", "Multiply alpha."),
    "tint": (str, "COLOR[:SHARE]", "Mix in a colour, by half unless a share from 0 to 1 is given."),
    "flash": (str, "COLOR", "Make a silhouette in one colour."),
    "swap": (str, "OLD=NEW,...", "Replace exact colours, all at once."),
    "custom": (str, "FILE.py:NAME", "Run that file's function over the array of pixels."),
}


class _InOrder(click.Command):
    """Notes the order of the options, with repeats, which click otherwise forgets."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        _, _, order = self.make_parser(ctx).parse_args(list(args))
        ctx.meta["filters"] = [each for each in order if each.opts[0].removeprefix("--") in _FILTERS]
        return super().parse_args(ctx, args)


def _filter_options(command: Callable[..., None]) -> Callable[..., None]:
    for name, (kind, metavar, text) in reversed(_FILTERS.items()):
        form: dict[str, Any] = {"type": kind, "metavar": metavar} if kind else {"is_flag": True}
        command = click.option(f"--{name}", multiple=True, help=text, **form)(command)
    return command


@click.command("filter", cls=_InOrder)
@click.argument("source", metavar="IN", type=_PATH)
@click.argument("target", metavar="OUT", type=_PATH)
@_filter_options
@click.option("--background", metavar="COLOR", help="Lay the result over this colour, as a JPEG needs.")
@click.pass_context
def filter_image(
    ctx: click.Context, /, source: Path, target: Path, background: str | None, **given: tuple[Any, ...]
) -> None:
    """Recolour an image, keeping its alpha.

    Filters run in the order given. A colour is a name, "#rgb", "#rrggbb" or "#rrggbbaa".
    """
    from cavort import filters
    from cavort.assets.colors import parse_color
    from cavort.filters.encoding import SAVED_AS, encode_image
    from cavort.formats.image_files import first_frame
    from cavort.model.maths import MachineError
    from cavort.session.outputs.kinds import FILTERED_IMAGE
    from cavort.session.outputs.output_file import Output

    if target.suffix.lower() not in SAVED_AS:
        raise click.BadParameter(
            f"`{target.name}` must end in one of {', '.join(SAVED_AS)}", param_hint="OUT"
        )
    try:
        behind = None if background is None else parse_color(background)
    except MachineError as error:
        raise click.BadParameter(str(error), param_hint="--background") from None
    values, chain = {name: iter(each) for name, each in given.items()}, []
    for option in ctx.meta["filters"]:
        try:
            chain.append(_make(option.name, next(values[option.name])))
        except ValueError as error:
            raise click.BadParameter(str(error), ctx, option) from None
    image, frames = first_frame(source)
    if target.exists() and target.samefile(source):
        raise click.BadParameter("this would overwrite the original; choose another file", param_hint="OUT")
    Output(target, FILTERED_IMAGE).write(encode_image(filters.apply(image, *chain), target, behind), [source])
    if frames > 1:
        click.echo(f"{source}: warning: only the first of its {frames} frames was written", err=True)


def _make(name: str, given: Any) -> Any:
    from cavort import filters

    if name == "tint":
        color, colon, written = given.partition(":")
        share = click.FLOAT.convert(written, None, None) if colon else 0.5
        if not (isfinite(share) and 0 <= share <= 1):
            raise ValueError(f"the share must be from 0 to 1, not {written}")
        return filters.tint(color, share)
    if name == "swap":
        pairs = [pair.split("=") for pair in given.split(",")]
        if any(len(pair) != 2 for pair in pairs) or len(dict(pairs)) < len(pairs):
            raise ValueError(f"`{given}` must name each old colour once, as in `#ff0000=blue,white=black`")
        return filters.swap(dict(pairs))
    if name == "custom":
        return filters.custom(_function(given))
    make = getattr(filters, name.removesuffix("_by"))
    return make() if given is True else make(given)


def _function(given: str) -> Any:
    from cavort.base.diagnostics import Span, did_you_mean, load_error
    from cavort.project.game_module import run_game_module

    file, _, name = given.rpartition(":")
    if not file or not name.isidentifier():
        raise ValueError(f"`{given}` must be a file and a function, as in `game.py:invert`")
    known = {key: each for key, each in vars(run_game_module(Path(file))).items() if callable(each)}
    if name not in known:
        raise load_error(
            Span(file), "unknown-name", f"there is no function `{name}`{did_you_mean(name, known)}"
        )
    return known[name]
