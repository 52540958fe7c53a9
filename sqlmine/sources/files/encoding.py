"""The encoding of a file that is not UTF-8: chardet's answer if it is clear, and otherwise an error."""

import re
import zlib
from math import sqrt
from typing import IO

from sqlmine.core.errors import InputError

_BLOCK = 2**20
_WIDE = ("utf-16", "utf-16-le", "utf-16-be", "utf-32")
# What spreadsheets save on Windows. Of those that give the same text, the first is named.
_CODE_PAGES = (
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257"),
    *("cp874", "cp932", "cp949", "gb18030", "big5hkscs"),
)
# Never chosen. They are candidates so that a file from a Mac, DOS or Unix is not taken for one of those.
_OTHERS = ("mac-roman", "cp850", "cp852", "cp866", "koi8-r", "iso8859-2", "euc_jp")
# Digits and punctuation below @ end a phrase. From @ on, a byte may be half of a Chinese or Japanese letter.
_PHRASE_PER_LINE = bytes(byte if byte >= ord("@") or byte == ord(" ") else ord("\n") for byte in range(256))
# A no-break space, and € or £ beside a number, belong to no language.
_SIGNS = re.compile(rb"\xa0|[\x80\xa3](?![A-Za-z])")
# A few letters of a code page may be valid UTF-8 by chance, but then they spell no word or usual sign.
_UTF8_WORD = re.compile(
    r"[A-Za-z][\xc0-\u017f]|[\xc0-\u017f][a-z]|(?<!\S)[\xc0-\xff](?!\S)"  # Latin
    r"|[\u0430-\u044f]{2}|[\u0370-\u06ff]{4}|[\u0e00-\ud7ff]{2}"  # Cyrillic, Greek to Arabic, Thai to Korean
    r"|[\u2010-\u20ac]|£"  # dashes, quotes, € and £
)


def is_wide(start: bytes) -> bool:
    """UTF-16 of plain letters is valid UTF-8 too, with a NUL beside each."""
    return start.count(0) * 8 > len(start)


def detect_encoding(label: str, file: IO[bytes]) -> str:
    import chardet  # its models take a tenth of a second to load

    start = file.read(_BLOCK)
    has_nul = 0 in start
    phrases = [start] if has_nul else _phrases(start, file)
    if not has_nul and any(map(_is_utf8, phrases)):
        return "utf-8"  # mixed with something else, so reading it names the first line that is not
    ranking = chardet.detect_all(
        b"\n".join(phrases),
        include_encodings=_WIDE if has_nul else _CODE_PAGES + _OTHERS,
        ignore_threshold=True,
        compat_names=False,
        no_match_encoding=None,
        empty_input_encoding="cp1252",
    )
    scores = {found["encoding"]: found["confidence"] for found in ranking if found["encoding"]}
    if not scores:
        raise InputError(f"cannot read {label}: it is not text. If it is, give its --encoding")
    return next(iter(scores)) if has_nul else _clear_code_page(label, scores, phrases)


def _clear_code_page(label: str, scores: dict[str, float], phrases: list[bytes]) -> str:
    """The first of `scores`, if it is a Windows code page and well ahead of any that gives other text."""
    texts = {name: b"\n".join(phrases).decode(name, "replace") for name in scores}
    best = next(iter(scores))
    same = [name for name in _CODE_PAGES if texts.get(name) == texts[best]]
    others = [name for name in scores if name in _CODE_PAGES and name not in same]
    # The fewer the phrases, the more a score owes to chance, and the larger the lead must be.
    if same and not (others and scores[best] < scores[others[0]] * (1 + 1.25 / sqrt(len(phrases)))):
        return same[0]
    names = [(same or [best])[0], *others[:1]]
    example = max(phrases, key=lambda phrase: len({phrase.decode(name, "replace") for name in names}))
    choices = " or ".join(f"{example.decode(name, 'replace')[:40]!r} in {name}" for name in names)
    raise InputError(
        f"cannot tell the encoding of {label}, which has {choices}: give --encoding, or save it as UTF-8"
    )


def _phrases(block: bytes, file: IO[bytes]) -> list[bytes]:
    """The whole file's phrases that are not ASCII, each once, so that a common item does not decide."""
    found: set[bytes] = set()
    while block:
        block += file.readline(_BLOCK)
        if not block.isascii():
            found.update(p for p in set(block.translate(_PHRASE_PER_LINE).splitlines()) if not p.isascii())
        block = file.read(_BLOCK)
    # Shuffled, since chardet reads only the first 200 kB.
    return sorted((p for p in found if not _SIGNS.sub(b"", p).isascii()), key=lambda p: (zlib.crc32(p), p))


def _is_utf8(phrase: bytes) -> bool:
    text = phrase.decode(errors="ignore")
    return text.encode() == phrase and bool(_UTF8_WORD.search(text))
