"""What one file earns. It is plain data, since the gradebook remembers it for the next marking."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Self

from sheetlife.check import Report
from sheetlife.classroom.marking.assessing.scoring import UNCHECKED
from sheetlife.classroom.marking.phrases import Translations
from sheetlife.classroom.rubric import DEDUCTIONS, TASK_LEVELS, Item


@dataclass(frozen=True)
class Diagnosis:
    """One kind of fault in a pupil's book, as the pupil is told of it."""

    kind: str
    place: str
    text: Translations
    step: str | None
    """The step of the guide that explains it."""
    picture: Sequence[str] = ()
    """The board in its border: `.` a cell, `*` a live one, `-` the border, `X` the fault."""


@dataclass(frozen=True)
class Assessment:
    """A file, whose it is, and the level of the rubric that each item reached."""

    file: str
    name: str
    number: int | None = None
    """The pupil's in the register. None if the file is nobody's."""
    levels: Mapping[str, str] = field(default_factory=dict)
    """An item that is not here is left to the teacher."""
    deductions: Sequence[str] = ()
    diagnoses: Sequence[Diagnosis] = ()
    notes: Sequence[Translations] = ()
    """For the teacher alone. Of nobody's file, the first says why it is so."""
    sender: int | None = None
    """The classmate under whose name it came. It then earns nothing, until the teacher decides."""
    digest: str = ""
    """Of its content. Empty if it is no workbook, or was marked by release 1.1.0."""
    is_workbook: bool = True
    is_untouched: bool = False
    """Whether it is just as it was handed out."""
    is_stand_in: bool = False
    """Whether it is the teacher's solved book, in its own folder: a trial, and nobody's work."""
    report: Report | None = field(default=None, compare=False)
    """None if it is remembered from an earlier marking."""

    @property
    def is_checked(self) -> bool:
        """Whether nothing in it is left to the teacher."""
        return bool(self.levels) and UNCHECKED not in self.levels.values()

    def level(self, item: Item) -> str:
        """Of an item that is not marked by hand."""
        return self.levels.get(item.key, UNCHECKED)

    def deducted(self, rubric: Sequence[Item]) -> int:
        """Never more than the workbook's tasks have earned."""
        earned = sum(_at_most(self, item) for item in rubric if item.key in TASK_LEVELS)
        return min(earned, sum(DEDUCTIONS[key] for key in self.deductions))

    def merit(self, rubric: Sequence[Item]) -> tuple[float, int]:
        """By which the best of a pupil's files is chosen.

        An unchecked task may be right, so it counts in full. A file of which nothing is known
        comes just above one that has earned nothing.
        """
        items = [item for item in rubric if not item.by_hand]
        unchecked = sum(self.level(item) == UNCHECKED for item in items)
        if unchecked == len(items):
            return 0.5, 0
        return sum(_at_most(self, item) for item in items) - self.deducted(rubric), -unchecked

    def as_json(self) -> dict[str, Any]:
        """All but the report."""
        return asdict(replace(self, report=None))

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        """The inverse of `as_json`."""
        return cls(**{**stored, "diagnoses": [Diagnosis(**it) for it in stored["diagnoses"]]})


def _at_most(assessment: Assessment, item: Item) -> int:
    points = item.points(assessment.level(item))
    return item.out_of if points is None else points
