from .book import write_census
from .counting import Census, CensusInterrupted, take_census

__all__ = ["Census", "CensusInterrupted", "take_census", "write_census"]
