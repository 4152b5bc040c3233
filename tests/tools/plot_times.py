"""Redraws times.png from the CSV of `crew bench --times`, with matplotlib.

python tests/tools/plot_times.py FILE...
"""

import csv
import sys
from collections import defaultdict
from pathlib import Path

from matplotlib.figure import Figure


def read(files: list[str]) -> dict[str, list[float]]:
    """Milliseconds by engine, rising. A later file replaces an engine of an earlier one."""
    times: dict[str, list[float]] = {}
    for file in files:
        found = defaultdict(list)
        with open(file, newline="", encoding="utf-8") as rows:
            for row in csv.DictReader(rows):
                found[row["engine"]].append(1000 * float(row["seconds"]))
        times |= {engine: sorted(values) for engine, values in found.items()}
    return times


def draw(times: dict[str, list[float]]) -> Figure:
    figure = Figure(figsize=(7, 3.6), layout="constrained")
    axes = figure.subplots()
    for engine, values in times.items():
        count = len(values)
        shares = [100 * (count - rank) / count for rank in range(count)]
        axes.step(values, shares, linewidth=2, label=f"{engine}, {count:,} deals")
    axes.set(xscale="log", yscale="log", xlabel="Time for one solve (ms)")
    axes.set_ylabel("Deals that take this long or longer")
    axes.xaxis.set_major_formatter("{x:,g}")
    axes.yaxis.set_major_formatter("{x:g}%")
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(color="0.9")
    axes.legend(frameon=False, loc="lower left")
    return figure


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    draw(read(sys.argv[1:])).savefig(Path(__file__).parents[2] / "docs/images/times.png", dpi=110)
