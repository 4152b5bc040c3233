"""Measures all that docs/performance.md shows, in about six minutes on two cores. Not for Windows.

With --write it puts the figures between the markers of that page and the README, and redraws
times.png. A part that was not measured is emptied, so that no figure of another run stays.
"""

import argparse
import json
import math
import os
import platform
import random
import re
import statistics
import subprocess
import sys
import tempfile
import textwrap
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import count, cycle, islice, product
from pathlib import Path

from leiden_timing import compare

import crew
from crew import submarine
from crew.solver.clock import Clock
from crew.solver.engines.choice import FIRST_NODES
from crew.solver.engines.search import Search, decide_all
from crew.solver.problem import Question, compile_deal, stated_question

ROOT = Path(__file__).parents[2]
SEED = 2026
SPREAD = ("Count", "Median (ms)", "p99 (ms)", "Worst (ms)")
Size = Callable[[int], int]


def rounded(number: float) -> str:
    return f"{float(f'{number:.3g}'):,g}"


def spread(seconds: Iterable[float]) -> list[str]:
    times = sorted(seconds)
    picks = statistics.median(times), times[math.ceil(0.99 * len(times)) - 1], times[-1]
    return [f"{len(times):,}", *(rounded(1000 * each) for each in picks)]


def table(head: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    head = list(head)
    first, *rest = (f"| {' | '.join(row)} |" for row in (head, *rows))
    return "\n".join([first, "|---|" + "--:|" * (len(head) - 1), *rest])


def prose(text: str, indent: str = "") -> str:
    return textwrap.fill(text, 100, subsequent_indent=indent)


def timed(work: Callable[..., object], *arguments: object, **options: object) -> float:
    begun = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - begun


def series(**options: object) -> Iterator[crew.Deal]:
    return (crew.random_deal(seed=SEED, number=number, **options) for number in count())


def machine(quick: bool) -> str:
    about = Path("/proc/cpuinfo").read_text() if sys.platform == "linux" else ""
    named = re.search(r"model name\s*: (.*)", about)
    return prose(
        f"{named[1] if named else platform.processor()}, {os.cpu_count()} cores, "
        f"{platform.system()} on {platform.machine()}, Python {platform.python_version()}. "
        f"The deals have the seed {SEED}." + " **This was only a trial, with `--quick`.**" * quick
    )


def solving(size: Size, plot: bool) -> tuple[str, list[crew.TimingSummary]]:
    """Also gives the summaries of `auto` on all of each game."""
    rows, notes, overall, curves = [], [], [], defaultdict(list)

    def row(label: str, each: crew.TimingSummary) -> None:
        times = (rounded(1000 * t) for t in (each.median, each.p99, each.worst.seconds))
        rate = rounded(each.deals_per_second)
        rows.append([label, f"{each.deals:,}", *times, rate, str(each.unknown)])

    def bench(**options: object) -> tuple[crew.BenchReport, dict[str, list[float]]]:
        times = defaultdict(list)
        report = crew.bench(
            seed=SEED, on_timing=lambda t: times[t.engine].append(t.seconds), **options
        )
        return report, times

    for title, game, deals in (
        ("Planet Nine", "planet-nine", 40_000),
        ("Deep Sea", "deep-sea", 12_800),
    ):
        report, times = bench(game=game, deals=size(deals), engines=["auto"])
        curves = curves or times
        for each in report.summaries:
            if each.group == "all":
                overall.append(each)
                row(f"**{title}**", each)
            elif each.group.endswith("players"):
                row(each.group, each)
        peak = (report.peak_memory["auto"] or 0) / 1e6
        notes.append(f"{title} takes {overall[-1].nodes:,} nodes and {peak:.0f} MB.")
    if plot:
        draw({"auto": curves["auto"], "sat": bench(deals=size(800), engines=["sat"])[1]["sat"]})
    head = ("Deals", *SPREAD, "A second", "Unknown")
    return f"{table(head, rows)}\n\n{prose(' '.join(notes))}", overall


def engines(size: Size) -> str:
    rows, disagreements = [], 0
    for title, game, deals in (("Planet Nine", "planet-nine", 600), ("Deep Sea", "deep-sea", 256)):
        names = ["auto", "sat", "cpsat"]
        report = crew.bench(seed=SEED, game=game, deals=size(deals), engines=names)
        disagreements += len(report.disagreements)
        for each in (each for each in report.summaries if each.group == "all"):
            times = (rounded(1000 * t) for t in (each.median, each.p99, each.worst.seconds))
            peak = f"{(report.peak_memory[each.engine] or 0) / 1e6:.0f}"
            label = f"{title}, `{each.engine}`"
            rows.append([label, f"{each.deals:,}", *times, str(each.unknown), peak])
    head = ("Engine", *SPREAD, "Unknown", "Memory (MB)")
    return f"{table(head, rows)}\n\nThey disagree on {disagreements}."


def work(size: Size) -> str:
    """Of the kernel alone, on the deal as stated."""
    nodes, cuts = defaultdict(Counter), defaultdict(Counter)
    for game in ("planet-nine", "deep-sea"):
        pages = cycle(product(crew.missions(game), range(2, 6)))
        for number, (page, players) in enumerate(islice(pages, size(6400))):
            where = {"game": game, "mission": page.number, "players": players, "number": number}
            deal = crew.random_deal(seed=SEED, owners=True, **where)
            search = Search(compile_deal(deal))
            search.ask(stated_question(deal))
            search.run(Clock(None), FIRST_NODES)
            for total, counts in zip((nodes, cuts), search.work(), strict=True):
                total[game].update(counts)

    def shares(title: str, counts: dict[str, Counter[str]]) -> str:
        parts = {
            name: [each[name] / each.total() for each in counts.values()]
            for name in counts["deep-sea"]
        }
        rows = (
            [f"`{name}`", *(f"{part:.0%}" for part in both)]
            for name, both in parts.items()
            if max(both) >= 0.01
        )
        return table((title, "Planet Nine", "Deep Sea"), rows)

    return f"{shares('Nodes in', nodes)}\n\n{shares('Positions refuted by', cuts)}"


def draw(curves: dict[str, list[float]]) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 3.6), layout="constrained")
    axes = figure.subplots()
    for engine, seconds in curves.items():
        times = sorted(1000 * each for each in seconds)
        shares = [100 * (1 - rank / len(times)) for rank in range(len(times))]
        axes.step(times, shares, linewidth=2, label=f"{engine}, {len(times):,} deals")
    axes.set(xscale="log", yscale="log", xlabel="Time for one solve (ms)")
    axes.set_ylabel("Deals that take this long or longer")
    axes.xaxis.set_major_formatter("{x:,g}")
    axes.yaxis.set_major_formatter("{x:g}%")
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(color="0.9")
    axes.legend(frameon=False, loc="lower left")
    figure.savefig(ROOT / "docs/images/times.png", dpi=110)


def full_games() -> Iterator[crew.Deal]:
    """They follow a win, so that the referee cannot stop judging at an early loss."""
    rng = random.Random(SEED)
    pages = [*crew.missions("planet-nine"), *crew.missions("deep-sea")]
    for number, (page, players) in enumerate(cycle((p, n) for p in pages for n in range(2, 6))):
        deal = crew.random_deal(
            game=page.game, mission=page.number, players=players, seed=SEED, number=number
        )
        if (result := crew.solve(deal, time_limit=0.05)).line:
            game = crew.Game(deal, result.setup)
            for card in sum(result.line, ()):
                game.play(card)
            while legal := game.legal_moves():
                game.play(rng.choice(legal))
            if game.position.over:
                yield game.to_deal()


def processes(size: Size) -> str:
    def row(command: str, deals: Iterable[crew.Deal] = ()) -> list[str]:
        lines = [json.dumps(crew.to_json(deal)) + "\n" for deal in deals]
        with tempfile.NamedTemporaryFile("w") as file:
            file.writelines(lines)
            file.flush()
            program, *arguments = command.replace("FILE", file.name).split()
            words = [Path(sys.executable).with_name(program), *arguments]
            run = partial(subprocess.run, words, cwd=ROOT, stdout=subprocess.DEVNULL, check=True)
            seconds = statistics.median(timed(run) for _ in range(3))
        deals = len(lines) or 1
        return [f"`{command}`", f"{deals:,}", rounded(seconds), rounded(deals / seconds)]

    each = (islice(series(players=4, mission=m), size(2000)) for m in (3, 10, 22, 29, 47))
    batch = [deal for deals in each for deal in deals]
    rows = [
        row("crew solve fixtures/friday.crew"),
        row("crew batch FILE", batch),
        row("crew batch FILE --jobs 2", batch),
        row("crew batch FILE --ask check", islice(full_games(), size(5000))),
    ]
    return table(("Command", "Deals", "Seconds", "Deals a second"), rows)


def decisions(deals: Iterable[crew.Deal]) -> Iterator[float]:
    for deal in deals:
        game = crew.Game(deal)
        while game.status == "open":
            begun, card = time.perf_counter(), crew.advise(game).play
            yield time.perf_counter() - begun
            if card is None:
                break
            game.play(card)


def questions(size: Size) -> str:
    six = partial(series, players=4, tasks=6, owners=True)
    lost = islice(crew.pick_deals(six(), "unwinnable"), size(60))
    endgame = submarine.load(ROOT / "fixtures/submarine/endgame.json")
    rows = [
        ["`why`", *spread(timed(crew.why, deal) for deal in lost)],
        ["`advise`", *spread(islice(decisions(six()), size(200)))],
        ["SubMarine's `endgame.json`", *spread(timed(submarine.solve, endgame) for _ in range(3))],
    ]
    deals = islice(series(players=4, tasks=5, owners=True), size(10_000))
    jobs = [(compile_deal(deal), [Question()]) for deal in deals]
    decide = partial(decide_all, jobs, Clock(None), 7500)
    left = decide().count([None]) / len(jobs)
    one, two = (len(jobs) / min(timed(decide, threads) for _ in range(3)) for threads in (1, 2))
    note = (
        f"At the best of three runs, the one call takes {rounded(one)} deals a second on one core "
        f"and {rounded(two)} on two, and leaves {left:.1%} open."
    )
    steps = (
        f"The environment makes {rounded(stepping(size(200)))} steps a second with the baseline."
    )
    return f"{table(('Question', *SPREAD), rows)}\n\n{prose(f'{note} {steps}')}"


def stepping(games: int) -> float:
    """Steps a second, each with its observation, in four-player games with six tasks."""
    env, steps, begun = crew.environment(players=4, tasks=6), 0, time.perf_counter()
    for seed in range(games):
        env.reset(seed=seed)
        for _ in env.agent_iter():
            env.last()
            env.step(action := env.baseline())
            steps += action is not None
    return steps / (time.perf_counter() - begun)


def app(site: Path, size: Size) -> str:
    from app_timing import compressed, measure

    rows = ([what, *spread(times)] for what, times in measure(site, size(5), size(82)).items())
    note = f"The site is {compressed(site) / 1e6:.2f} MB compressed."
    return f"{table(('Wait', *SPREAD), rows)}\n\n{note}"


def leiden(binary: Path, size: Size) -> str:
    theirs, ours = compare(binary, size(10), SEED)
    rows = (
        [name, *spread(run.seconds for run in runs), str(sum(r.verdict == "unknown" for r in runs))]
        for name, runs in (("Leiden", theirs), ("`crew`", ours))
    )
    pairs = [{a.verdict, b.verdict} for a, b in zip(theirs, ours, strict=True)]
    note = (
        f"A deal is stopped at 1 s, and counts as that. Both find {pairs.count({'unwinnable'})} "
        f"unwinnable, and they disagree on {pairs.count({'winnable', 'unwinnable'})}."
    )
    return f"{table(('Solver', *SPREAD, 'Stopped'), rows)}\n\n{prose(note)}"


def headline(nine: crew.TimingSummary, sea: crew.TimingSummary) -> str:
    text = (
        f"- The median solve takes {1000 * nine.median:.1f} ms in Planet Nine and "
        f"{1000 * sea.median:.1f} ms in Deep Sea; 99% take under {math.ceil(1000 * nine.p99)} "
        f"and {math.ceil(1000 * sea.p99)} ms."
    )
    return prose(text, "  ")


def write(parts: dict[str, str]) -> None:
    """A part that was not measured stays as it is."""
    marked = re.compile(r"(<!-- timings: (\w+) -->\n).*?(?=<!-- end -->)", re.DOTALL)
    for page in ROOT / "README.md", ROOT / "docs/performance.md":
        gap = "\n" * (page.name != "README.md")  # a table needs it
        text = marked.sub(
            lambda m, gap=gap: f"{m[1]}{gap}{parts[m[2]]}\n{gap}" if m[2] in parts else m[0],
            page.read_text(encoding="utf-8"),
        )
        page.write_text(text, encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="a trial, on a fiftieth of the deals")
    parser.add_argument("--write", action="store_true", help="rewrite the docs")
    parser.add_argument("--site", type=Path, help="a folder from `crew app --build`")
    parser.add_argument("--leiden", type=Path, help="the Leiden solver's `satisfiability`")
    options = parser.parse_args()
    if options.site and not (options.site / "index.html").is_file():
        parser.error(f"{options.site} is not a built site")
    if options.leiden and not (options.leiden.is_file() and os.access(options.leiden, os.X_OK)):
        parser.error(f"{options.leiden} is not a program")
    parts = {}

    def size(full: int) -> int:
        return math.ceil(full / 50) if options.quick else full

    def show(name: str, text: str) -> None:
        parts[name] = text
        print(text, end="\n\n", flush=True)

    show("machine", machine(options.quick))
    solves, overall = solving(size, options.write)
    show("solving", solves)
    show("headline", headline(*overall))
    show("engines", engines(size))
    show("work", work(size))
    show("processes", processes(size))
    show("questions", questions(size))
    if options.site:
        show("app", app(options.site, size))
    if options.leiden:
        show("leiden", leiden(options.leiden.resolve(), size))
    if options.write:
        write(parts)


if __name__ == "__main__":
    main()
