"""Uploaded files: streaming them to disk, naming them, and keeping the latest parsed."""

import itertools
import re
import threading
from pathlib import Path
from typing import IO

from analysis.tables.choices import Choices
from analysis.tables.files import OpenedFile, open_file
from analysis.tables.grid import tidy
from analysis.tables.limits import check_bytes
from workspace.files import atomic_write

_CACHED_CELLS = 30_000_000


def save_upload(content: IO[bytes], path: Path) -> None:
    with atomic_write(path) as file:
        while part := content.read(2**20):
            check_bytes(file.tell() + len(part))
            file.write(part)


def file_name(given: str) -> str:
    """Only for showing: an upload is stored under a key of ours."""
    return tidy(re.split(r"[/\\]", given)[-1])[-150:] or "unnamed file"


def dataset_name(file: str, taken: set[str]) -> str:
    stem = re.sub(r"(?<=.)(\.[A-Za-z]{2,7}){1,2}$", "", file)
    names = (stem if number == 1 else f"{stem} ({number})" for number in itertools.count(1))
    return next(name for name in names if name not in taken)


class RecentFiles:
    """Spares parsing every file again for each correction on the import screen."""

    def __init__(self) -> None:
        self._files: dict[tuple[object, ...], OpenedFile] = {}
        self._lock = threading.Lock()

    def open(self, path: Path, choices: Choices) -> OpenedFile:
        key = path, choices.sheet, choices.separator, choices.decimal
        file = self._files.get(key) or open_file(path, choices)
        with self._lock:
            self._files.pop(key, None)
            self._files[key] = file
            while sum(kept.grid.kinds.size for kept in self._files.values()) > _CACHED_CELLS:
                del self._files[next(iter(self._files))]
        return file

    def clear(self) -> None:
        with self._lock:
            self._files.clear()
