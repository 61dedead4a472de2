"""Every command, by the words that call it."""

import runpy
from pathlib import Path

REFERENCE = runpy.run_path(str(Path(__file__).parents[2] / "docs" / "write_commands.py"))
COMMANDS = dict(REFERENCE["commands"]())
