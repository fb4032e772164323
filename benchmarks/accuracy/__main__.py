"""tbcap inspect --json PAGES | python -m benchmarks.accuracy LABELS [--papers aside|tuning] [--sealed]

LABELS is a labels.json, tables.json, articles.json, cells.json, documents.json or sealed.json. Misses go to stderr.
"""

import argparse
import json
import sys
from pathlib import Path

from benchmarks.accuracy.scoring import is_set_aside, score

parser = argparse.ArgumentParser(usage=__doc__)
parser.add_argument("labels", type=Path)
parser.add_argument("--papers", choices=["aside", "tuning"])
parser.add_argument("--sealed", action="store_true")
arguments = parser.parse_args()


def is_chosen(page):
    return arguments.papers is None or is_set_aside(page) == (arguments.papers == "aside")


sheet = score(arguments.labels, map(json.loads, sys.stdin), is_chosen, sealed=arguments.sealed)
print(*sheet.misses, sep="\n", file=sys.stderr)
print(json.dumps(sheet.figures()))
