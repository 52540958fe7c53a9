"""A run's notes as a page may show them: its readers need not know the folders and servers behind it."""

import shlex
from collections.abc import Mapping, Sequence
from itertools import takewhile
from pathlib import PurePath
from typing import Any

from sqlmine.core.redaction import is_address

_HINT = " Try: "
_FILE_OPTIONS = ("--db", "--source-db", "--items", "--show-sql")


def without_folders(notes: Sequence[str], source: str, options: Mapping[str, Any]) -> list[str]:
    folders = {str(PurePath(path).parent) for path in (source, options.get("items")) if isinstance(path, str)}
    shown = []
    for note in notes:
        reason, hint, command = note.partition(f"{_HINT}sqlmine ")
        for folder in sorted(folders - {".", "/"}, key=len, reverse=True):
            reason = reason.replace(str(PurePath(folder, "x")).removesuffix("x"), "")
        shown.append(reason + hint + _with_file_names(command))
    return shown


def _with_file_names(command: str) -> str:
    try:
        words = shlex.split(command)
    except ValueError:  # not a command after all, but a user's text
        return command
    positional = len(list(takewhile(lambda word: not word.startswith("--"), words)))
    for position, word in enumerate(words):
        if 0 < position < positional or words[position - 1] in _FILE_OPTIONS:
            words[position] = "DB" if is_address(word) else PurePath(word).name
    return shlex.join(words)
