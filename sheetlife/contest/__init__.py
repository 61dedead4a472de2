"""A contest kit for the olympiad task: a problem package to set it, and a judge to run programs."""

from sheetlife.contest.judging import Attempt, Standing, judge_contest
from sheetlife.contest.package import has_tests, write_contest
from sheetlife.contest.results import write_standings

__all__ = ["Attempt", "Standing", "has_tests", "judge_contest", "write_contest", "write_standings"]
