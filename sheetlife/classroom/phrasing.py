"""The rule and its lists, in the words of a language."""

from collections.abc import Iterable

from sheetlife.life import Universe
from sheetlife.messages import fill
from sheetlife.templates import wording


def listed(items: Iterable[object], lang: str, joint: str = "and") -> str:
    """`1, 2 and 3`, or with another `joint`, `1, 2 or 3`."""
    *others, last = map(str, items)
    word = wording(lang, "handout")[joint]
    return f"{', '.join(others)} {word} {last}" if others else last


def rule_in_words(universe: Universe, lang: str) -> dict[str, str]:
    """The sentences of the rule's box."""
    words, rule = wording(lang, "handout")["rule"], universe.rule

    def clause(kind: str, counts: frozenset[int]) -> str:
        if not counts:
            return str(words[f"no_{kind}"])
        number = listed(sorted(counts), lang, "or")
        if len(counts) == 1:
            number = fill(words["exactly"], lang, number=number)
        neighbours = fill(words["live_neighbours"], lang, counts=number, most=max(counts))
        return fill(words[kind], lang, neighbours=neighbours)

    return {
        "heading": words["heading"],
        "code": str(rule),
        "neighbours": words["neighbours"][universe.grid.name],
        "birth": clause("birth", rule.birth),
        "survival": clause("survival", rule.survival),
        "at_once": words["at_once"],
        "edges": words["edges"][universe.edges],
    }
