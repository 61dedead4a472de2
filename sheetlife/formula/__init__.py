"""Spreadsheet formulas: their tree, their spellings and their values. It knows nothing of Life.

`syntax/` turns a formula's text into a tree and back. `evaluation/` computes trees, and finds the
order as it goes. `functions/` has a module for each family, imported when it is first needed.
To add a function, give it an entry in its family's module: `functions/scalars.py` makes one of a
plain Python function, and `functions/entry.py` describes those that work on whole arrays.
Nothing else needs to know of it. A new family is listed in `functions/__init__.py`.

The words used here:

- *fill*: all the cells of a sheet with one formula in relative form. It is parsed once.
- *lookalikes*: formulas that differ only in references and literals. Many of them become fills.
- *explicit form*: a tree with implicit intersection written in, so it works on whole arrays.
- *batch*: cells that are computed at once, in a few numpy operations for each node.
- *member*: one cell of a batch, or one call of a LAMBDA. It is the last axis of `Values`.
- *split*: to start a batch again in parts, because its members need results of different shapes.
- *operand*: what a function is given: values, or a reference that has not been read yet.
- *obstacle*: why a cell has no value, such as an unknown function. An error like #REF! is a value.
- *place* of a cell: its index in the flattened arrays of its sheet.
- *rank*: a value's position in a range's sorted distinct values. Lookups compare ranks.
- *dialect*: Excel's or Calc's side of each difference between them.
- *surroundings*: the clock, the seed and the region, which no workbook holds.
- *press*: one recalculation, as by F9. Each pass over a circle of formulas in it is a *sweep*.
"""
