"""Deals a lesson out: a new one to a whole class, or a stored one to its newcomers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from sheetlife.classroom.assignment import Assignment, label_of
from sheetlife.classroom.class_list.lines import name_alone
from sheetlife.classroom.exercises import deal, deal_starts, title_of
from sheetlife.classroom.exercises.atlas import GENERATIONS, Atlas
from sheetlife.classroom.exercises.puzzle import Puzzle
from sheetlife.classroom.lesson import PRESENTATION, Lesson, key_as_json
from sheetlife.classroom.making.request import (
    LessonOptions,
    Request,
    drawn_seed,
    require_class_size,
)
from sheetlife.errors import InputError, OutputError
from sheetlife.feedback import notices
from sheetlife.messages import message


@dataclass(frozen=True)
class Pupil:
    """All that one pupil gets."""

    assignment: Assignment
    puzzles: Mapping[str, Puzzle]


@dataclass(frozen=True)
class DealtLesson(Lesson):
    """A lesson with the questions and answers that are to be printed."""

    exercises: tuple[str, ...] = ()
    pupils: Sequence[Pupil] = field(default=(), repr=False)
    earlier: int = 0
    """How many of the pupils were in the register before. None were, in a new lesson."""

    @cached_property
    def one_of_each_variant(self) -> list[Pupil]:
        """The first pupil who has it."""
        firsts = {it.assignment.variant: it for it in reversed(self.pupils)}
        return [firsts[variant] for variant in sorted(firsts)]


def dealt(
    options: LessonOptions, stored: Lesson | None = None, force: bool = False, where: object = ""
) -> DealtLesson:
    """The `stored` lesson with its newcomers, or with `force` another one in its place."""
    if stored is None:
        return _begun(Request().but(options))
    request = Request.like(stored).but(options)
    newcomers, absent = _compared(stored.names, request.names)
    if isinstance(size := options.get("pupils"), int):
        newcomers, absent = [""] * (size - len(stored.names)), []
    differences = list(_differences(request, stored))
    if force and (differences or len(absent) == len(stored.names)):
        return _begun(request if options.get("seed") is not None else _reseeded(request))
    if differences:
        raise OutputError(message("handout.other_lesson", folder=where, options=differences))
    if staying := [name for name in absent if name]:
        notices.info(message("handout.stay", count=len(staying), names=_some(staying)))
    return _continued(request, stored, newcomers)


def _reseeded(request: Request) -> Request:
    """Another lesson has another secret and another label, so its books are told apart."""
    return replace(request, seed=drawn_seed())


def _begun(request: Request) -> DealtLesson:
    count = max(map(request.variant_of, range(1, len(request.names) + 1)))
    atlas, puzzles = Atlas.like(request.universe), {}
    for name in _fitting(request):
        variants = deal(name, atlas, request.seed, count, request.track)
        if len(variants) == count:
            puzzles[name] = variants
            continue
        key = "handout.few_variants" if variants else "handout.no_variants"
        rule, title = str(request.universe.rule), title_of(name)
        shortage = message(key, rule=rule, title=title, found=len(variants), wanted=count)
        if name in request.by_name:
            raise InputError(shortage)
        notices.warning(message("handout.left_out", reason=shortage))
    lesson = DealtLesson((), exercises_track=request.track)
    return _with_pupils(lesson, request, atlas, puzzles, request.names)


def _continued(request: Request, stored: Lesson, newcomers: Sequence[str]) -> DealtLesson:
    """The questions are dealt again from the seed, and must come out as they are stored."""
    require_class_size(len(stored.names) + len(newcomers))
    last = stored.assignments[-1].number + len(newcomers)
    count, atlas = max(map(request.variant_of, range(1, last + 1))), Atlas.like(request.universe)
    names = _fitting(request) if stored.exercises is None else stored.exercises
    puzzles = {it: deal(it, atlas, request.seed, count, stored.exercises_track) for it in names}
    lesson = DealtLesson(
        stored.assignments,
        earlier=len(stored.assignments),
        is_itemised=stored.is_itemised,
        exercises_track=stored.exercises_track,
    )
    puzzles = {name: variants for name, variants in puzzles.items() if variants}
    lesson = _with_pupils(lesson, request, atlas, puzzles, newcomers)
    has_same_keys = all(
        name in lesson.exercises and key_as_json(key) == key_as_json(lesson.keys[variant][name])
        for variant, keys in stored.keys.items()
        for name, key in keys.items()
    )
    if lesson.assignments[: lesson.earlier] != stored.assignments or not has_same_keys:
        raise InputError(message("handout.dealt_otherwise"))
    return lesson


def _with_pupils(
    lesson: DealtLesson,
    request: Request,
    atlas: Atlas,
    puzzles: Mapping[str, Sequence[Puzzle]],
    newcomers: Sequence[str],
) -> DealtLesson:
    """An exercise that has run out of variants begins again, so that a newcomer always fits."""
    names = {each.number: each.pupil for each in lesson.assignments}
    names |= dict(enumerate(newcomers, start=max(names, default=0) + 1))
    count = max(map(request.variant_of, names))
    starts = deal_starts(request.universe, atlas, request.seed, count)
    pupils = []
    for number, name in names.items():
        variant = request.variant_of(number)
        assignment = Assignment(
            name,
            label_of(request.seed),
            variant,
            request.tasks,
            GENERATIONS,
            starts[variant - 1],
            number=number,
            track=request.track,
            answered=tuple(puzzles) if request.answers_in_book else (),
        )
        own = {exercise: each[(variant - 1) % len(each)] for exercise, each in puzzles.items()}
        pupils.append(Pupil(assignment, own))
    return replace(
        lesson,
        assignments=tuple(pupil.assignment for pupil in pupils),
        pupils=pupils,
        exercises=tuple(puzzles),
        keys={
            pupil.assignment.variant: {name: puzzle.key for name, puzzle in pupil.puzzles.items()}
            for pupil in pupils
        },
        **{name: getattr(request, name) for name in ("seed", "variants", *PRESENTATION)},
    )


def _fitting(request: Request) -> list[str]:
    """Dead edges have no seam."""
    has_seam = request.universe.wraps or "seam" in request.by_name
    return [name for name in request.exercises if name != "seam" or has_seam]


def _differences(request: Request, stored: Lesson) -> Iterator[str]:
    """What is asked for that would change a pupil's questions or points."""
    is_same = {
        "seed": request.seed == stored.seed,
        "board": request.universe == stored.universe,
        "exercises": _has_same_exercises(request, stored),
        "leave": request.tasks == stored.tasks,
        "track": request.track == stored.track,
        "answers": request.answers_in_book == stored.answers_in_book or stored.exercises == (),
        "variants": all(request.variant_of(it.number) == it.variant for it in stored.assignments),
    }
    return (message(f"handout.option/{name}") for name, same in is_same.items() if not same)


def _has_same_exercises(request: Request, stored: Lesson) -> bool:
    """The same command gives the same lesson, though an exercise had to be left out of it."""
    if stored.exercises is None:
        return True
    count = max(each.variant for each in stored.assignments)
    return set(stored.exercises) <= set(request.exercises) and all(
        len(deal(name, Atlas.like(request.universe), request.seed, count, request.track)) < count
        for name in _fitting(request)
        if name not in stored.exercises
    )


def _compared(register: Sequence[str], names: Sequence[str]) -> tuple[list[str], list[str]]:
    """The names that are not in the register, and those in it that are not among the names.

    Namesakes are counted. `LEE, Ann` is `Ann Lee`, unless the class has both.
    """
    newcomers, absent = list(names), list(register)
    for spelling in str, _plainly:
        for name in list(newcomers):
            known = next((it for it in absent if spelling(it) == spelling(name)), None)
            if known is not None:
                newcomers.remove(name)
                absent.remove(known)
    return newcomers, absent


def _plainly(name: str) -> str:
    name = name_alone(name).casefold().replace("ё", "е")
    return " ".join(sorted(name.replace(",", " ").split()))


def _some(names: list[str]) -> list[str]:
    return names if len(names) <= 5 else [*names[:4], "…"]
