"""Reads pupils' names in the names of files, which pupils and school systems choose as they please.

The record in a book says whose it is. `sender_of` finds the few names that are plain enough to be
set against that, and `likely_owner` guesses for a file that has no record.
"""

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import permutations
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

_MOODLE = re.compile(r"(.+?)_\d+_assignsubmission_")
_CANVAS = re.compile(r"([^\W\d_]+)_(?:(?i:late)_)?\d{3,}_\d{3,}_")
_HANDED_OUT = re.compile(r"([0-9]{2,3})((?:-[^\W\d_]{2,}){2,})")
_PATRONYMIC = re.compile(r"(ich|vna|ichna)$")

_MOST_OF_ONE_PUPIL = 6
"""Files. A folder with more is a class's."""

_LONGEST_INITIAL = 2
"""In Latin letters: `Ю` is `iu`."""


def sender_of(
    name: str, owner: Assignment, pupils: Sequence[Assignment], shared: Collection[str] = ()
) -> Assignment | None:
    """The classmate under whose name the owner's book unmistakably came in, if any.

    That takes a learning platform's folder, or a full name. The name of a zip never tells.
    """
    named = _by_platform(name, pupils)
    for part, kind in () if named else _parts(name, shared):
        # `Bob Ray - 01-Ann-Lee` was sent by Bob, and `Ann Lee and Bob Ray` by either.
        rest = part.replace(owner.file_stem, " ") if owner.pupil else part
        if kind != "zip" and (named := _in_full(rest, pupils)):
            break
    if len(named) != 1 or named[0] == owner:
        return None
    is_part_of_own = set(_words(named[0].pupil)) < set(_words(owner.pupil))
    return None if is_part_of_own else named[0]


def likely_owner(
    name: str, pupils: Sequence[Assignment], shared: Collection[str] = ()
) -> Assignment | None:
    """The one pupil for whom a file without a record is named, if any.

    One word of the file's own name will do, but a folder or a zip must bear nothing but a name.
    """
    if len(named := _by_platform(name, pupils)) == 1:
        return named[0]
    for part, kind in _parts(name, shared):
        words = _words(part)
        long_words = {word for word in words if word.isalpha() and len(word) > 1}
        candidates = _in_full(part, pupils) or [
            it for it in pupils if kind == "file" or long_words <= set(_words(it.pupil))
        ]
        likeness = [_likeness(words, pupil) for pupil in candidates]
        if any(likeness) and likeness.count(max(likeness)) == 1:
            return candidates[likeness.index(max(likeness))]
    return None


def shared_folders(names: Sequence[str], pupils: Sequence[Assignment]) -> set[str]:
    """The folders and zips that hold several pupils' work. One may bear its collector's name."""
    held: dict[str, list[Assignment | None]] = {}
    for parts in (name.split("/") for name in names):
        for depth in range(1, len(parts)):
            owner = likely_owner("/".join(parts[depth:]), pupils)
            held.setdefault("/".join(parts[:depth]), []).append(owner)
    return {
        folder
        for folder, owners in held.items()
        if len(owners) > _MOST_OF_ONE_PUPIL or len({it.number for it in owners if it}) > 1
    }


def implied_classmates(name: str, owner: Assignment) -> Iterator[Assignment]:
    """Where there is no register: those whom a platform, or a name such as we give, tells of."""
    own = set(_words(owner.pupil))
    for match in filter(None, map(_MOODLE.match, name.split("/"))):
        if own and own.isdisjoint(_words(match[1])):
            yield replace(owner, pupil=match[1], number=-1)
    if given := _HANDED_OUT.fullmatch(PurePosixPath(name).stem):
        number, pupil = int(given[1]), given[2].replace("-", " ").strip()
        if number not in (0, owner.number) and pupil.istitle() and not own < set(_words(pupil)):
            yield replace(owner, pupil=pupil, number=number)


def _parts(name: str, shared: Collection[str]) -> Iterator[tuple[str, str]]:
    """Each `folder` and `zip` that may be one pupil's, from the outside in, and then the `file`."""
    *folders, file = name.split("/")
    for depth, folder in enumerate(folders, start=1):
        if "/".join(folders[:depth]) not in shared:
            is_zip = folder.lower().endswith(".zip")
            yield (folder[:-4], "zip") if is_zip else (folder, "folder")
    yield re.sub(r"\.\w{3,7}$", "", file), "file"


def _by_platform(name: str, pupils: Sequence[Assignment]) -> list[Assignment]:
    """A platform may know more of a pupil's name than the class list does, or less."""
    for part in name.split("/"):
        if match := _MOODLE.match(part):
            words = set(_words(match[1]))
            names = [(it, own) for it in pupils if (own := set(_words(it.pupil)))]
            return [it for it, own in names if own == words] or [
                it for it, own in names if own < words or (len(words) > 1 and words < own)
            ]
        if match := _CANVAS.match(part):  # it runs the words together
            joined = "".join(_words(match[1]))
            return [it for it in pupils if joined in map("".join, _orders(_words(it.pupil)[:4]))]
    return []


def _orders(name: list[str]) -> Iterator[tuple[str, ...]]:
    return permutations(name) if len(name) > 1 else iter(())


def _in_full(text: str, pupils: Sequence[Assignment]) -> list[Assignment]:
    """Those whose book's own file name is in a text; or else, whose names are, in any order."""
    words = _words(text)

    def holds(wanted: list[str]) -> bool:
        runs = (words[at : at + len(wanted)] for at in range(len(words)))
        return sorted(wanted) in map(sorted, runs)

    def is_there(name: list[str]) -> bool:
        short = name[:2] + [word for word in name[2:] if not _PATRONYMIC.search(word)]
        return sum(len(word) > 1 for word in short) > 1 and (holds(name) or holds(short))

    def begins(wanted: list[str]) -> bool:
        return len(wanted) > 1 and words[: len(wanted)] == wanted

    return [it for it in pupils if begins(_words(it.file_stem))] or [
        it for it in pupils if is_there(_words(it.pupil))
    ]


def _likeness(words: list[str], pupil: Assignment) -> int:
    """Whole words of the name count most. Initials and the number only part namesakes."""
    has_number = words[:1] == [f"{pupil.number:02}"]
    if not pupil.pupil:
        return int(has_number and all(len(word) == 1 for word in words[1:]))  # as in `02 (1)`
    name = _words(pupil.pupil)
    whole = [own for own in name if len(own) > 1 and not own.isdigit() and own in words]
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
