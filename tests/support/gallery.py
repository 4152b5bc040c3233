"""A deal and an answer for each kind of report. Rare answers are real ones, changed by hand."""

import random
import re
from dataclasses import replace
from functools import partial

import crew
from crew.solver.analysis.answers import Allocations, Candidate, Choice
from support.command import ROOT
from support.forgetting import forgotten, small_game
from support.games import random_game
from support.small_deals import small_deal

HANDS = "deck: partial\nAda: P9 B1 R4\nBen: P1 P2 B2\nCy: P5 B7 B8\n"
SEA = "game: deep-sea\n" + HANDS
QUESTIONS = {
    "solve": partial(crew.solve, explain=True, samples=8),
    "check": crew.check,
    "moves": crew.moves,
    "review": partial(crew.review, samples=8),
    "fair": partial(crew.review, samples=8, fair=True, threads=1),
    "why": crew.why,
    "draft": crew.draft,
    "advise": partial(crew.advise, samples=4, threads=1),
}


def _dealt(family):
    return small_deal(family, 0)


def _played(family, *, finish=False):
    return random_game(family, 0, finish=finish)


def _half(features, seed):
    rng = random.Random(seed)
    return forgotten(rng, small_game(rng, features), piles=0.4)


def _owned(deal):
    return tuple(replace(task, owner=0) for task in deal.tasks)


def _asked():
    """Each deal, with the questions that are put to it."""
    for family in (
        *("tasks", "numbers", "left-over", "distress", "draft", "decision", "swap-tokens"),
        *(
            "no-nine-with-tasks",
            "open-draw",
            "shown-before-draw",
            "implied-handover",
            "open-handover",
        ),
        *("exactly-one-trick", "jarvis-distress", "house-rules", "distribution-of-four"),
        *("sea-draft", "sea-free", "sea-without-captain", "sea-card-count"),
    ):
        yield _dealt(family), "solve why draft advise"
    yield _dealt("played-draw"), "solve"
    yield (
        crew.parse("deck: partial\ndistress: allowed\nleader: A\nA: P9\nB: P1\nC: P2\ntask: P1 A"),
        "solve",
    )
    for family in (
        *("tasks", "left-over", "each-rocket-wins", "swap-tokens", "mixed-tokens", "somebody"),
        *("shown-before-draw", "distribution-of-four", "sea-free", "sea-two-seats"),
    ):
        yield _played(family), "check moves review why advise"
    for family in ("tasks", "long", "numbers", "sea-card-count", "sea-jarvis"):
        yield _played(family, finish=True), "solve review fair advise"
    for features, seed in (
        *(("", 0), ("", 1), ("", 2), ("", 4), ("jarvis", 0), ("jarvis", 3), ("jarvis", 5)),
        *(("signal", 2), ("signal", 4), ("draw", 3), ("unmarked", 4)),
    ):
        yield _half(features, seed), "solve check review fair"
    five = "deck: partial\nmission: 27\nleader: A\nA: P9\nB: P1\nC: P2\nD: P3\nE: P4\n"
    suited = "deck: partial\nA: R1234\nB: P1234\nC: B1234\n"
    for text, questions in (
        (f"{five}task: P1 A\ntask: P2 A\ntask: P3 B", "solve"),
        (f"{HANDS}task: P1 Ada\nplayed: P9 B2", "check"),
        (f"{HANDS}task: P1 Ada\ncommunication: Ben P1 lowest\nrule: strict-omega", "check"),
        (f"{HANDS}task: P1 ?\ntask: B2 ?\nplayed: P9 P1 P5", "solve review"),
        (f"{HANDS}task: P9 ?\ntask: B2 Ben\nplayed: P9", "solve why"),
        (f"{SEA}task: predict-open Ada", "solve moves advise"),
        (f"{SEA}task: predict-secret ?\nplayed: P9 P1 P5", "solve"),
        (f"game: deep-sea\n{suited}task: exactly-1-sub A", "solve"),
        (f"{SEA}task: predict-secret Ada\ntask: no-pink ?\nplayed: P9 P1 P5", "solve"),
    ):
        yield crew.parse(text), questions
    hidden = "game: deep-sea\nAda: P1 P2 P3 P4 P9 B1 G1 Y1 R1 R4\nBen: ?\nCy: ?\nDi: ?\n"
    yield crew.parse(f"{hidden}task: no-5s Ben\nplayed: P9"), "solve check review"


def _changed():
    deal = crew.parse(f"{HANDS}task: P1 Ada")
    won, table = crew.solve(deal), crew.draft(deal)
    yield deal, crew.Result(verdict="unknown", engine="sat", seconds=2.0)
    yield from ((deal, replace(won, shortest=each)) for each in (True, False))
    yield deal, crew.Explanation(verdict="unknown")
    yield deal, replace(crew.moves(deal), verdict="unknown", winning=(), unknown=("P9",))
    yield deal, replace(crew.moves(deal), depends_on_draw=True)
    yield deal, replace(table, owners=(("winnable", "unknown", "unwinnable"),))
    yield deal, replace(table, allocations=Allocations(won=5, tried=9, exact=False))
    advice = crew.advise(deal, samples=1)
    cards = (replace(advice.cards[0], share=None), *advice.cards[1:])
    yield deal, replace(advice, cards=cards, undecided=2)
    deal = crew.parse(f"{HANDS}task: P1 Cy\nplayed: P9 P1 P5")
    why = crew.why(deal)
    yield deal, replace(why, complete=False, core=replace(why.core, words=()))
    yield deal, replace(crew.review(deal), fair=())
    found = crew.review(deal := _played("long", finish=True), explain=False)
    first = Choice(index=0, winning=1, legal=2)
    yield deal, replace(found, decisions=(first,))
    yield deal, replace(found, outcome="draw", blunder=None, result=None, decisions=(first,))
    deal = crew.parse(f"{HANDS}task: P1 ?\ntask: B2 ?\nplayed: P9 P1 P5")
    yield deal, replace(crew.solve(deal), wins_if=(_owned(deal),) * 5)


def _full_size():
    deal = crew.load(ROOT / "fixtures" / "one-hand.crew")
    result = crew.solve(deal, samples=2)
    yield deal, replace(result, odds=replace(result.odds, undecided=1, completions=10**16))
    deal = crew.random_deal(players=4, tasks=8, seed=1)
    deal = replace(deal, played=deal.hands[deal.commander][:1])
    result = crew.solve(deal, samples=1)
    yield deal, replace(result, wins_if=(_owned(deal),))
    deal = crew.random_deal(players=4, mission=23, seed=1)
    first, second, *others = deal.tasks
    swapped = (replace(first, token=second.token), replace(second, token=first.token), *others)
    yield deal, crew.solve(replace(deal, tasks=swapped, tokens="changed"))
    deal = crew.load(ROOT / "fixtures" / "lost-game.crew")
    late = crew.FairCard(
        index=16, share=0, best="P8", best_share=1, judgement="mistake", mistake_share=1
    )
    yield deal, replace(crew.review(deal, explain=False), fair=(late,))
    yield deal, crew.advise(replace(deal, played=deal.played[:10]), seat="Omar", samples=1)
    two = crew.to_text(crew.random_deal(players=2, mission=23, seed=1))
    deal = crew.parse(re.sub(r"/\w\d", "/?", two))
    yield deal, crew.solve(deal, samples=1)
    deal = crew.random_deal(players=3, mission=40, seed=1, challenge=True)
    first, *others, last = deal.tasks
    moved = (replace(first, token=None), *others, replace(last, token=first.token))
    yield deal, crew.solve(replace(deal, tasks=moved, tokens="changed"))
    deal = crew.parse("Ada: P1 P2 P3 P4 P9 B1 G1 Y1 R1 R4\nBen: ?\nCy: ?\nDi: ?\ntask: B9 Ben")
    found = crew.review(deal := replace(deal, played=("P9",)), samples=2)
    ends = [Candidate(outcome="won", card=None, trick=None, seat=None, share=0.2)]
    ends[:0] = [Candidate(outcome="blunder", card="P9", trick=1, seat=0, share=0.4)] * 2
    yield deal, replace(found, candidates=tuple(ends))
    deal = crew.random_deal(players=4, tasks=1, seed=3)
    yield deal, crew.advise(deal, seat=(deal.commander + 1) % 4, samples=1)
    game = crew.Game(crew.random_deal(players=2, tasks=2, seed=1, owners=True))
    while game.seat != (deal := game.to_deal()).jarvis:
        game.play(game.legal_moves()[0])
    yield deal, crew.advise(deal, seat=deal.commander, samples=1)


def _set_up():
    """Each choice before the first card, with a change and without."""

    def advised(deal, *fields, seat=None):
        advice = crew.advise(deal, seat=seat, samples=1)
        prospects = getattr(advice, fields[1])
        for each in (
            next(p for p in prospects if p.choice is not None),
            *prospects[-1:],
            prospects[0],
        ):
            yield deal, replace(advice, **{fields[0]: each.choice, fields[1]: (each, *prospects)})
        if any(each.choice is None for each in prospects):
            yield deal, replace(advice, **{fields[0]: None})

    def dealt(mission, **more):
        return crew.random_deal(**{"players": 4, "mission": mission, "seed": 3} | more)

    yield from advised(dealt(23), "tokens", "token_changes")
    yield from advised(dealt(50), "role", "roles")
    yield from advised(deal := dealt(20), "answer", "answers", seat=deal.commander - 1 & 3)
    advice = crew.advise(deal := dealt(24), samples=1)
    for each in advice.players:
        yield deal, replace(advice, players=(each,))
    yield from advised(
        replace(dealt(25, players=5, owners=True), handover=True), "handover", "handovers"
    )
    yield from advised(replace(deal := dealt(2, owners=True), distress=True), "distress", "signals")
    yield deal, crew.advise(replace(deal, distress=crew.Signal("left", ("?",) * 4)), samples=1)
    hands = "Ada: P1 P4 B2 B6 G3 G8 Y2 Y7 R1 R4\nBen: ?\nCy: ?\nDi: ?\n"
    deal = crew.parse(f"{hands}task: G8 Cy\ntask: B2 Ben\ncommunication: Cy G9 only")
    yield deal, crew.advise(deal, samples=48)
    last = f"{hands.replace('R4', 'R2')}leader: Ben\nplayed: G1 G9 G2\ntask: G2"
    for text in (f"{last} Cy", f"{last} Ben", f"mission: 44\n{hands}"):
        yield (deal := crew.parse(text)), crew.advise(deal, samples=8)
    deal = replace(dealt(2, players=2, owners=True), distress=crew.Signal("left", ("?",) * 3))
    yield deal, crew.advise(deal, seat=deal.commander, samples=1)


def gallery():
    for deal, questions in _asked():
        yield from ((deal, QUESTIONS[each](deal)) for each in questions.split())
    yield from _changed()
    yield from _full_size()
    yield from _set_up()
