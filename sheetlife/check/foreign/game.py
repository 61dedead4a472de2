"""Proposes the claims of a game that was found, and says in words what it is."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from sheetlife.check.claims import Claim, Game, Notation, RuleChoice, Site, dead_values, edges_of
from sheetlife.check.discovery import FoundGame, Link
from sheetlife.check.discovery.probing import Probe
from sheetlife.check.proof.prover import typical_table
from sheetlife.check.regions import Region, spelled
from sheetlife.check.report import Step
from sheetlife.check.result import described
from sheetlife.check.unfolding import Unfolded
from sheetlife.formula.addresses import Cell
from sheetlife.formula.obstacles import UncomputableError
from sheetlife.formula.syntax.tree import exact
from sheetlife.life import Rule
from sheetlife.lifebook.cells import as_typed
from sheetlife.messages import Message, message


def game_of(book: Unfolded, found: FoundGame, rule: Rule) -> Game:
    first = found.links[0]
    notations = {first.before: first.behaviour.of_start}
    notations |= {link.after: link.behaviour.gives or Notation() for link in found.links}
    sites = {region: Site.of(region, notation) for region, notation in notations.items()}
    edges = edges_of(first.after[1].shape, *found.wraps)
    switches = tuple(dict.fromkeys(it for link in found.links for it in link.behaviour.switches))
    claims = []
    for number, link in enumerate(found.links, start=1):
        before, after, behaviour = sites[link.before], sites[link.after], link.behaviour
        claim = Claim("step", before, after, edges, [RuleChoice(rule)], number, list(sites))
        claim = replace(
            claim,
            dead=dead_values([behaviour.blank]),
            switches=behaviour.switches if found.is_loop else switches,
            counted=link.counted,
            played=behaviour.rule if behaviour.responds else None,
        )
        halves = partial(_halves, book, link, claim) if link.counted != link.before else None
        claims.append(replace(claim, halves=halves))
    return Game(None if found.is_loop else sites[first.before], claims)


def as_copy(book: Unfolded, claim: Claim, grid: Region, cell: Cell | None = None) -> Claim | None:
    """The claim that a grid copies `claim.before`, in the marks that one of its cells gives.

    None if that cell copies nothing.
    """
    claim = replace(claim, after=Site.of(grid, Notation()), counted=None, halves=None)
    try:
        table = typical_table(book, claim, cell) if min(grid[1].first) > 0 else None
    except UncomputableError:
        return None
    if table is None or table.of_other_boards or table.extras:
        return None
    dead, alive = table.results.item(0, 0, 0), table.results.item(0, 0, 1)
    return None if dead == alive else replace(claim, after=Site.of(grid, Notation(alive, (dead,))))


def _halves(book: Unfolded, link: Link, claim: Claim) -> tuple[Claim, Claim]:
    behaviour = Probe(book, link.counted, link.after, link.probe.cell, claim.rule).behaviour()
    counted, dead = Site.of(link.counted, behaviour.reads), dead_values([behaviour.blank])
    step = replace(claim, before=counted, dead=dead, switches=behaviour.switches)
    return replace(claim, relation="copy", after=counted), step


def in_words(game: Game, steps: Sequence[Step], edges: Message) -> list[Message]:
    first, rule = game.claims[0], game.claims[0].rule
    played = None if first.played == rule else first.played
    lines = described(steps, rule if steps[0].is_proved else played, edges)
    if first.counted and first.counted != first.before.region:
        copy = spelled(*first.counted)
        lines.append(message("report.copy", copy=copy, original=str(first.before)))
    if exact(alive := first.before.notation.alive) != exact(1.0):
        lines.append(message("report.mark", alive=as_typed(alive)))
    if first.switches:
        settings = (f"{spelled(*it[:2])} = {as_typed(it[2])}" for it in first.switches)
        lines.append(message("report.switches", settings=tuple(settings)))
    return lines + [message("report.loop")] * (game.start is None)
