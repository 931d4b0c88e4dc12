"""The `-o` option of commands that write a file."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from cavort.session.outputs.kinds import Kind

output_option = click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path, dir_okay=False, readable=False, allow_dash=True),
    callback=lambda _context, _option, path: None if path == Path("-") else path,
    help="Write to this file. Default: standard output.",
)


def format_of(output: Path | None, by_suffix: Mapping[str, str], default: str) -> str:
    suffix = output.suffix.lower() if output else ""
    if suffix and suffix not in by_suffix:
        raise click.UsageError(f"`{suffix}` names no format; use {', '.join(by_suffix)}, or add --format")
    return by_suffix.get(suffix, default)


def write(output: Path | None, data: bytes, kind: Kind, inputs: Iterable[Path]) -> None:
    """As bytes, so that neither the console's encoding nor the platform's line ends change them."""
    from cavort.session.outputs.output_file import Output

    if output:
        Output(output, kind).write(data, inputs)
    else:
        click.echo(data, nl=False)
