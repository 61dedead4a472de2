"""The clock, the seed and the region that a user asks for."""

from datetime import date, datetime, time
from secrets import randbelow

from sheetlife.errors import InputError
from sheetlife.formula.regions import REGIONS, Region
from sheetlife.formula.surroundings import Surroundings
from sheetlife.life.arguments import require_kind
from sheetlife.messages import message

_SEEDS = 10**6
_FIRST_YEAR = 1905


def surroundings_of(now: date | None, seed: int | None, region: str | None) -> Surroundings:
    """By default the present moment, a new seed and no region. A time zone is dropped."""
    now = datetime.now().replace(microsecond=0) if now is None else now
    seed = randbelow(_SEEDS) if seed is None else seed
    require_kind(now, date, "now")
    require_kind(seed, int, "seed")
    if now.year < _FIRST_YEAR:
        raise InputError(message("recompute.early_clock", now=str(now), year=str(_FIRST_YEAR)))
    moment = now if isinstance(now, datetime) else datetime.combine(now, time())
    return Surroundings(now=moment.replace(tzinfo=None), seed=seed, region=region_named(region))


def region_named(name: str | None) -> Region | None:
    """The region of a name such as `ru-RU` or `ru_ru`."""
    if name is None:
        return None
    for known, region in REGIONS.items():
        if known.lower() == str(name).lower().replace("_", "-"):
            return region
    raise InputError(message("recompute.no_region", name=name, known=", ".join(REGIONS)))
