"""The `-o` option of commands that write a file."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path

import click

from cavort.machine.findings import Place, refusal

# `-o art/hero.png` is an easy slip.
_ASSET_FOLDERS = ("art", "levels")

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


def spare_sources(output: Path | None, sources: Iterable[Path]) -> None:
    """Refuse to write over what the author made."""
    from cavort.app.loading import MACHINE_SUFFIXES, folder_of

    if output is None or not output.exists():
        return
    game = folder_of(output)
    is_asset = game and any(output.resolve().is_relative_to(game.resolve() / part) for part in _ASSET_FOLDERS)
    is_source = output.suffix.lower() in (*MACHINE_SUFFIXES, ".toml", ".py")
    if is_asset or is_source or any(map(output.samefile, sources)):
        raise refusal(Place(str(output)), "file", "this would overwrite a source file; choose another output")


def write(output: Path | None, data: bytes) -> None:
    """As bytes, so that neither the console's encoding nor the platform's line ends change them."""
    if output:
        output.write_bytes(data)
    else:
        click.echo(data, nl=False)
