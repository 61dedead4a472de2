"""What the page asked for, read with its types checked."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any, Self, TypeVar

from sheetlife.app.store import Store, Upload
from sheetlife.errors import InputError
from sheetlife.messages import message

Value = TypeVar("Value")


@dataclass(frozen=True)
class Form:
    """A JSON object. Its member `files` has lists of the keys of uploads, by what they are for."""

    values: Mapping[str, Any]
    files: Mapping[str, list[Upload]] = field(default_factory=dict)

    @classmethod
    def parse(cls, body: bytes, store: Store) -> Self:
        """The form in a request's body."""
        try:
            values = json.loads(body)
        except (ValueError, RecursionError):
            values = None
        if not isinstance(values, dict):
            raise malformed("JSON")
        keys = cls(values).part("files") if "files" in values else cls({})
        return cls(values, {use: list(map(store.find, keys.texts(use))) for use in keys.values})

    @property
    def uploads(self) -> list[Upload]:
        """All the files, whatever they are for."""
        return [upload for uploads in self.files.values() for upload in uploads]

    def by_name(self, *uses: str) -> dict[str, Path]:
        """If two pupils both called their work `life.xlsx`, the second is `life (2).xlsx`."""
        named: dict[str, Path] = {}
        for upload in (upload for use in uses for upload in self.files.get(use, ())):
            name, number, suffix = upload.name, 1, PurePosixPath(upload.name).suffix
            while name in named:
                number += 1
                name = f"{upload.name.removesuffix(suffix)} ({number}){suffix}"
            named[name] = upload.path
        return named

    def upload(self, use: str) -> Upload:
        """The one file that is for this."""
        if len(self.files.get(use, ())) != 1:
            raise malformed(use)
        return self.files[use][0]

    def number(self, name: str, least: int, most: int) -> int:
        """A whole number within bounds."""
        if not least <= (number := self._get(name, int)) <= most:
            raise InputError(message("app.out_of_range", least=least, most=most, number=number))
        return number

    def choice(self, name: str, choices: Collection[str]) -> str:
        """One of a few words."""
        if (choice := self.text(name)) not in choices:
            raise malformed(name)
        return choice

    def text(self, name: str) -> str:
        """Any text. Half of a surrogate pair, which JSON can carry, becomes a question mark."""
        return _whole(self._get(name, str))

    def texts(self, name: str) -> list[str]:
        """A list of texts."""
        texts = self._get(name, list)
        if not all(isinstance(text, str) for text in texts):
            raise malformed(name)
        return list(map(_whole, texts))

    def flag(self, name: str) -> bool:
        """Yes or no."""
        return self._get(name, bool)

    def part(self, name: str) -> "Form":
        """An object within this one."""
        return Form(self._get(name, dict))

    def _get(self, name: str, kind: type[Value]) -> Value:
        value = self.values.get(name)
        if type(value) is not kind:
            raise malformed(name)
        return value


def malformed(what: str) -> InputError:
    """The error for a request that the page would never send."""
    return InputError(message("app.malformed", what=what))


def _whole(text: str) -> str:
    return text.encode(errors="replace").decode()
