"""The brute force's verdicts on the small deals, which take minutes to work out.

`python -m support.verdicts`, in tests/, stores them again. The long tests check every one.
"""

import json
from functools import cache
from pathlib import Path

from support import brute
from support.small_deals import FAMILIES, small_deal

FILE = Path(__file__).parents[2] / "fixtures" / "small-deals.json"
SEEDS = dict.fromkeys(FAMILIES, 40)
# Brute force takes ten times as long on these.
SEEDS |= dict.fromkeys(
    ("long", "distribution-of-four", "move-token", "first-four-middle-last", "share-middle-tricks"),
    20,
)
# These readings change few verdicts.
SEEDS |= {"stop-at-tasks": 150, "commander-may-be-chosen": 120}
SEEDS |= {family: 30 for family in FAMILIES if family.startswith("sea-")}


def worked_out(family):
    """W for won and L for lost, by seed."""
    return "".join("LW"[brute.winnable(small_deal(family, seed))] for seed in range(SEEDS[family]))


@cache
def stored():
    return json.loads(FILE.read_bytes())


if __name__ == "__main__":
    FILE.write_text(json.dumps({name: worked_out(name) for name in FAMILIES}, indent=0) + "\n")
