"""Tells whose a file is by its name. Pupils and school systems rename files as they please."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from functools import lru_cache
from pathlib import PurePosixPath

from sheetlife.classroom.assignment import Assignment

_LATIN = dict(
    zip(
        "абвгдеёжзийклмнопрстуфхцчшщъыьэюя",
        "a b v g d e e zh z i i k l m n o p r s t u f h c ch sh sh  i  e iu ia".split(" "),  # noqa: SIM905
        strict=True,
    )
)
_SPELLINGS = {"shch": "sh", "sch": "sh", "kh": "h", "ts": "c", "x": "ks", "w": "v", "[yj]": "i"}
_SPELLINGS |= {"i[eo]": "e", "ii+": "i"}
"""The many ways to write a Russian name in Latin letters, brought to one."""

_HANDED_OUT_NAME = re.compile(r"([0-9]{2,3})(-[^\W\d_]{2}.*)?")
_MOST_OF_ONE_PUPIL = 6
"""Files. A folder with more is a class's."""

_LONGEST_INITIAL = 2
"""In Latin letters: `Ю` is `iu`."""

_LONGEST_ENDING = 2
"""Of a Russian name in another case: `работа Иванова`."""


def shared_folders(names: Sequence[str], pupils: Sequence[Assignment]) -> set[str]:
    """The folders and zips that hold several pupils' work. One may bear the teacher's name."""
    held: dict[str, list[Assignment | None]] = {}
    for path in map(PurePosixPath, names):
        parts = path.parts
        for depth in range(1, len(parts)):
            held.setdefault("/".join(parts[:depth]), []).append(
                named_in("/".join(parts[depth:]), pupils, None)
            )
    return {
        folder
        for folder, named in held.items()
        if len(named) > _MOST_OF_ONE_PUPIL or len({it.number for it in named if it}) > 1
    }


def named_in(
    name: str, pupils: Sequence[Assignment], owner: Assignment | None, shared: Collection[str] = ()
) -> Assignment | None:
    """The one pupil for whom a file or its folder is named, if any. `owner` is by its record.

    A folder comes first, since a school system names it for whoever sent the file.
    """
    parts = re.sub(r"\.\w{3,7}$", "", name).split("/")
    for depth, part in enumerate(parts, start=1):
        if depth < len(parts) and "/".join(parts[:depth]) in shared:
            continue
        # `Bob Ray - 01-Ann-Lee` was sent by Bob.
        rest = part.replace(owner.file_stem, " ") if owner and owner.pupil else part
        if pupil := _likeliest(rest, pupils, owner) or _likeliest(part, pupils, owner):
            return pupil
    return None


def is_named_for_another(file: str, owner: Assignment) -> bool:
    """Whether a file has the kind of name that we give, with another pupil's number."""
    match = _HANDED_OUT_NAME.fullmatch(_path(file).stem)
    if match is None or int(match[1]) == owner.number:
        return False
    # With the owner's whole name and more, as in `10-grade-Ann-Lee`, the number is no pupil's.
    words = set(_words(owner.pupil))
    return not (words and words < set(_words(match[2] or "")))


def is_named_for(file: str, owner: Assignment) -> bool:
    """Whether the file or its folder has the owner's number, or any word of the name."""
    signs = {f"{owner.number:02}", *(word for word in _words(owner.pupil) if len(word) > 1)}
    return bool(signs.intersection(_words(f"{_path(file).parent.name} {_path(file).stem}")))


def _path(file: str) -> PurePosixPath:
    return PurePosixPath(file.replace("\\", "/"))


def _likeliest(
    text: str, pupils: Sequence[Assignment], owner: Assignment | None
) -> Assignment | None:
    words = _words(text)
    likeness = [_likeness(words, pupil, pupil is owner) for pupil in pupils]
    most = max(likeness)
    best = [pupil for pupil, each in zip(pupils, likeness, strict=True) if most and each == most]
    if any(pupil is owner for pupil in best):
        return owner
    return best[0] if len(best) == 1 else None


def _likeness(words: list[str], pupil: Assignment, is_owner: bool) -> int:
    """Whole words of the name count most. Initials and the number only part namesakes."""
    has_number = words[:1] == [f"{pupil.number:02}"]
    if not pupil.pupil:
        return int(has_number and all(len(word) == 1 for word in words[1:]))  # as in `02 (1)`

    def is_there(own: str) -> bool:
        endings = range(_LONGEST_ENDING + 1) if is_owner else (0,)
        return any(it.startswith(own) and len(it) - len(own) in endings for it in words)

    name = _words(pupil.pupil)
    whole = [own for own in name if len(own) > 1 and not own.isdigit() and is_there(own)]
    if not whole and words != [f"{pupil.number:02}", *name]:
        return 0
    short = tuple(word for word in words if len(word) <= _LONGEST_INITIAL)
    initials = [own for own in name if own not in whole and own.startswith(short)]
    return 4 * len(whole) + 2 * len(initials) + has_number


@lru_cache(maxsize=1024)
def _words(text: str) -> list[str]:
    """In Latin letters without accents, so that `Ёлкин`, `Елкин` and `Yolkin` are one."""
    text = re.sub(r"(?<=[a-zа-яё])(?=[A-ZА-ЯЁ])", " ", text).casefold()
    text = "".join(_LATIN.get(letter, letter) for letter in text)
    text = "".join(
        it for it in unicodedata.normalize("NFKD", text) if not unicodedata.combining(it)
    )
    for spelling, plain in _SPELLINGS.items():
        text = re.sub(spelling, plain, text)
    return re.findall(r"[^\W\d_]+|\d+", text)
