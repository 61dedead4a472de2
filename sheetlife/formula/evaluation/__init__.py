"""Computes a workbook's formulas: what each needs is found while it is computed."""

from sheetlife.formula.evaluation.calculation import Calculation, Change
from sheetlife.formula.obstacles import Failure, UncomputableError

__all__ = ["Calculation", "Change", "Failure", "UncomputableError"]
