"""The one guard of every output, and writing that leaves the earlier file whole if it fails."""

from __future__ import annotations

import errno
import io
import os
import stat
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TextIO

from cavort.base.diagnostics import LoadError, Span, load_error
from cavort.platform.storage import atomic_write
from cavort.session.outputs import ledger
from cavort.session.outputs.kinds import Kind


class Output:
    """A file that a command was told to write. A device or a pipe is simply written to."""

    def __init__(self, path: Path, kind: Kind) -> None:
        self.path, self.kind = path, kind
        self._target = Path(os.path.realpath(path))  # a link stays a link
        self._descriptor = _descriptor_of(path)

    @property
    def is_stream(self) -> bool:
        with suppress(OSError):
            if stat.S_IFMT(self.path.stat().st_mode) not in (stat.S_IFREG, stat.S_IFDIR):
                return True
        return self._descriptor is not None

    @property
    def replaces_a_file(self) -> bool:
        return not self.is_stream and self._target.is_file() and self._target.stat().st_size > 0

    def holds(self, data: bytes) -> bool:
        target = self._target
        return self.replaces_a_file and target.stat().st_size == len(data) and target.read_bytes() == data

    def check(self, inputs: Iterable[Path] = (), may_be_same: Callable[[Path], bool] | None = None) -> None:
        """Refuse unless the file is new, empty, or cavort's own output of this kind and none of `inputs`.

        Writing the bytes that a file holds loses nothing, so one that `may_be_same` is judged by `write`.
        """
        with self._explaining():
            if self._target.is_file() and any(_is_same_file(self._target, each) for each in inputs):
                raise self._refusal("the command reads it", "choose another name")
            if self.is_stream:
                return
            if self.replaces_a_file and not (self._is_own() or (may_be_same and may_be_same(self._target))):
                cause = f"cavort does not know it as its own, unedited {self.kind.name}"
                raise self._refusal(cause, "choose another name, or delete the file first")
            _require_writable(self._target)

    def write(self, data: bytes, inputs: Iterable[Path] = ()) -> None:
        self.check(inputs, lambda _: self.holds(data))
        with self._explaining(), self._open() if self.is_stream else self._draft() as file:
            file.write(data)

    @contextmanager
    def text(self, *, live: bool) -> Iterator[TextIO]:
        """To write bit by bit. Unless it is `live`, an earlier file stays until the block has ended well."""
        self.check()
        with ExitStack() as stack:
            with self._explaining():
                file = stack.enter_context(
                    self._open() if live or not self.replaces_a_file else self._draft()
                )
            text = io.TextIOWrapper(file, encoding="utf-8", newline="\n")
            stack.callback(text.detach)
            yield text

    def _is_own(self) -> bool:
        target, kind = self._target, self.kind
        if kind.in_ledger and ledger.is_unchanged_output(target, kind.name):
            return True
        return not (kind.in_ledger and ledger.has_written(target)) and kind.has_own_form(target)

    @contextmanager
    def _open(self) -> Iterator[BinaryIO]:
        if self.is_stream:
            # A copy of the descriptor keeps the place that a shell's `>>` has given it.
            number = self._descriptor
            with self.path.open("wb") if number is None else os.fdopen(os.dup(number), "wb") as file:
                yield file
            return
        target = self._target
        target.parent.mkdir(parents=True, exist_ok=True)
        if self.replaces_a_file and target.stat().st_nlink > 1:
            target.unlink()  # its other names keep what they hold
        ledger.forget(target)  # so that the form is trusted if this process is killed
        try:
            with target.open("wb") as file:
                yield file
        finally:
            self._note()

    @contextmanager
    def _draft(self) -> Iterator[BinaryIO]:
        self._target.parent.mkdir(parents=True, exist_ok=True)
        with atomic_write(self._target) as file:
            yield file
        self._note()

    def _note(self) -> None:
        if self.kind.in_ledger:
            ledger.note(self._target, self.kind.name)

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if error.errno == errno.EPIPE:
                raise
            message = f"the {self.kind.name} cannot be written: {error.strerror or error}"
            raise load_error(Span(str(self.path)), "file", message) from None

    def _refusal(self, cause: str, cure: str) -> LoadError:
        return load_error(
            Span(str(self.path)), "file", f"this would overwrite a source file: {cause}; {cure}"
        )


def require_distinct(outputs: Iterable[Output]) -> None:
    """Refuse two outputs of one command that are one file."""
    taken: dict[str, Output] = {}
    for each in (each for each in outputs if not each.is_stream):
        other = taken.setdefault(os.path.normcase(os.path.realpath(each.path)), each)
        if other is not each:
            message = f"this is the {other.kind.name}, and the {each.kind.name} would overwrite it"
            raise load_error(Span(str(each.path)), "file", f"{message}; choose another name")


def _descriptor_of(path: Path) -> int | None:
    """The open file that a path such as /dev/stdout or /dev/fd/3 stands for, though it be an ordinary one."""
    with suppress(OSError):
        for number in (1, 2) if path.is_symlink() else ():
            if os.path.samestat(path.stat(), os.fstat(number)):
                return number
        if path.name.isdecimal() and path.parent.samefile("/dev/fd") and path.exists():
            return int(path.name)
    return None


def _is_same_file(path: Path, other: Path) -> bool:
    try:
        return path.samefile(other)
    except OSError:  # as for a file inside a zip
        return False


def _require_writable(target: Path) -> None:
    with suppress(FileNotFoundError):
        if stat.S_ISDIR(target.stat().st_mode):
            raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
    folder = next((each for each in target.parents if each.exists()), target)
    if not os.access(folder, os.W_OK) or (target.exists() and not os.access(target, os.W_OK)):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
