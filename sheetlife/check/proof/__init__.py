"""Proves formulas by running them on every neighbourhood.

| Word | Meaning |
|---|---|
| terms | The board that a formula may read, how its cells may look, and what it must make of them |
| identity | Which cell of the board a cell of the sheet is. A border cell has its original's |
| helper | A formula off the board that depends on it, such as a count of neighbours |
| truth table | What one cell's formula gives in every case |
| class | Cells that are sure to have one truth table |
"""
