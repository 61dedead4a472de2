"""A census by python-lifelib, driven from Python: `lifelib_census.py SOUPS`."""

import sys
from collections import Counter

import lifelib
import numpy as np

tree, counts = lifelib.load_rules("b3s23").lifetree(n_layers=1), Counter()
for number in range(int(sys.argv[1])):
    soup = tree.pattern()
    cells = np.argwhere(np.random.default_rng([1, number]).random((16, 16)) < 0.5)
    soup[np.ascontiguousarray(cells)] = np.ones(len(cells), np.uint64)
    for part in soup[8192].components():
        try:
            counts[part.apgcode] += 1
        except (KeyError, TypeError, ValueError):  # a piece of something larger
            counts[None] += 1
print(counts.most_common(5))
