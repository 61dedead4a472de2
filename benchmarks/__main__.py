"""Prints a Markdown table for each topic. It needs Linux or macOS, and a quiet machine."""

import argparse
import compileall
import pkgutil
import tempfile
from importlib import import_module
from pathlib import Path

import benchmarks
import sheetlife

TOPICS = [
    module.name
    for module in pkgutil.iter_modules(benchmarks.__path__)
    if module.name not in ("__main__", "harness", "peers")
]

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("topics", nargs="*", help=f"any of {', '.join(TOPICS)}; all by default")
topics = parser.parse_args().topics or TOPICS
if unknown := set(topics) - set(TOPICS):
    parser.error(f"no topic {unknown.pop()}")

# As an install does; the peers are not made to compile their source either.
compileall.compile_dir(Path(sheetlife.__file__).parent, quiet=1)

for topic in topics:
    print(f"\n## {topic}\n\n| Work | sheetlife | Beside | Its cost | Its time ÷ ours |")
    print("|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for comparison in import_module(f"benchmarks.{topic}").compare(Path(folder)):
            print(comparison, flush=True)
