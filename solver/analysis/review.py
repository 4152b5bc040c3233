"""Which card lost the game?"""

from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from crew.model.answers import Result, check_samples
from crew.model.cards import Card
from crew.model.deal import Deal
from crew.model.errors import DealError
from crew.model.game import Game, stated_game
from crew.model.translating import with_lang
from crew.solver.analysis.answers import Blunder, Choice, Explanation, Outcome, Review
from crew.solver.analysis.blunder import explain_blunder
from crew.solver.analysis.draft import reopened
from crew.solver.analysis.moves import judge_cards
from crew.solver.analysis.why.explanation import explained
from crew.solver.clock import TIME_LIMIT, Clock
from crew.solver.engines.choice import Effort
from crew.solver.solver import Decision, Solver, as_deal

# Whether the signal would have saved a lost deal is an aside, so it gets a bounded effort.
SIGNAL_EFFORT = Effort(10_000_000)
# So is each card that nobody played.
COUNT_EFFORT = Effort(5_000_000)


class _Finding(NamedTuple):
    outcome: Outcome
    result: Result | None = None
    start: Deal | None = None
    blunder: Blunder | None = None
    winnable: int = 0  # how many of the moments are; they come first
    win: Decision | None = None  # from the last of those, and so from them all


class _Moment(NamedTuple):
    """The first `cards` of a game, which has mission 12's draw or not."""

    game: Game
    cards: int

    def rewind(self) -> Game:
        game = self.game.copy()
        for _ in range(len(game.played) - self.cards):
            game.undo()
        return game


@with_lang
def review(
    deal: Deal | Game,
    *,
    time_limit: float | None = TIME_LIMIT,
    explain: bool = True,
    samples: int | None = None,
    seed: int = 0,
    fair: bool = False,
    threads: int | None = None,
    lang: str | None = None,
) -> Review:
    """Find the moment at which the game in `deal.played` could no longer be won.

    With `explain`, the time that is left then goes to the reasons and `decisions`. Raises
    `DealError` if the set-up is still open or the cards played are illegal.

    With unknown cards, it reviews `samples` of the deals that fit (200 by default), which `seed`
    picks. With `fair`, it then judges each card on as many deals that fit what its player knew,
    with all cores unless `threads` says otherwise.
    """
    check_samples(samples)
    clock = Clock(time_limit)
    stated = deal if isinstance(deal, Deal) else as_deal(deal)
    part = 1 / 2 if fair else 1  # of the time, for all but the verdict and the fair review
    if stated.hidden or stated.unstated:
        found = _review_hidden(stated, samples, seed, Clock(part * clock.left), explain)
    else:
        found = _review(stated, clock, explain * part)
    if not fair:
        return found
    from crew.solver.advice.trial import work_of
    from crew.solver.analysis.mistakes import fair_cards

    work = work_of(samples, seed, clock, threads)
    return replace(found, fair=fair_cards(stated, found.ruling.cards, found.suspects, work))


def _review_hidden(
    deal: Deal, samples: int | None, seed: int, clock: Clock, explain: bool
) -> Review:
    from crew.solver.analysis.candidates import review_completions

    def review_one(full: Deal, clock: Clock, brief: bool) -> Review:
        return _review(full, clock, explain and not brief, try_signal=not brief)

    return review_completions(deal, samples, seed, clock, explain, review_one)


def _review(deal: Deal, clock: Clock, explain: float, *, try_signal: bool = True) -> Review:
    """`explain` is the part of the time after the verdict that may go to the reasons."""
    solver = Solver(deal, clock)
    game = solver.game or stated_game(deal)
    ruling, now = game.ruling(), solver.decide(game)
    moments = _moments(game, len(ruling.cards))
    if now.verdict == "unwinnable":
        found = _turning_point(solver, moments) or _before_play(deal, clock, try_signal)
    elif now.verdict == "winnable":
        outcome: Outcome = "won" if ruling.status == "won" else "winnable"
        found = _Finding(outcome, solver.result(now), deal, winnable=len(moments), win=now)
    else:
        found = _Finding("unknown")
    blunder, explain = found.blunder, explain * (found.outcome != "unknown")
    solver.clock = Clock(explain * clock.left) if explain else clock
    if explain and blunder and found.start:
        first, rest = explain_blunder(found.start, blunder, solver.clock)
        blunder = replace(blunder, why=first + rest)
    lost = None
    if explain and found.outcome in ("draft", "deal"):
        lost = explained(Solver(unplayed(deal), solver.clock))
        found = _nearest(found, lost, solver.clock)
    return Review(
        outcome=found.outcome,
        blunder=blunder,
        result=found.result,
        ruling=ruling,
        start=found.start,
        decisions=_decisions(solver, moments, found) if explain else (),
        why=lost if lost and lost.core else None,
    )


def _nearest(found: _Finding, lost: Explanation, clock: Clock) -> _Finding:
    """The set-up that is shown to win has the owners of the rescue, if there is one."""
    drafts = [each.setup for each in lost.repairs if each.kind in ("handover", "other-owners")]
    if not (drafts and found.start and found.outcome == "draft"):
        return found
    solver = Solver(found.start, clock)
    decision = solver.decide(owners={n: t.owner or 0 for n, t in enumerate(drafts[0].tasks)})
    return found._replace(result=solver.result(decision)) if decision.win else found


def unplayed(deal: Deal) -> Deal:
    """The set-up as stated, before any card was played or shown."""
    return replace(deal, played=(), communications=(), draws=())


def _decisions(solver: Solver, moments: list[_Moment], found: _Finding) -> tuple[Choice, ...]:
    choices = []
    # Backwards, since what the late positions refute speeds up the early ones.
    for number, (moment, following) in reversed(list(enumerate(pairwise(moments)))):
        if moment.cards == following.cards:
            continue  # no card was played between them
        game, winning = moment.rewind(), 0
        if found.blunder and found.blunder.index == moment.cards:
            winning = len(found.blunder.instead)
        elif found.win and number < found.winnable:
            cards = judge_cards(solver, game, found.win, COUNT_EFFORT)
            if cards["unknown"]:
                continue
            winning = len(cards["winnable"])
        legal = len(game.position.legal_moves())
        choices.append(Choice(index=moment.cards, winning=winning, legal=legal))
    return tuple(reversed(choices))


def _turning_point(solver: Solver, moments: list[_Moment]) -> _Finding | None:
    """None if the game was lost before its first card."""
    # Each moment fixes one thing more than the last, so the winnable ones all come first.
    # Late moments are the cheapest to decide, and the likeliest to hold the blunder. So the search
    # steps back from the end in ever longer strides, and halves only what is left.
    deal, good, bad, stride = solver.deal, -1, len(moments) - 1, 1
    won: tuple[Game, Decision] | None = None
    while bad - good > 1:
        middle, stride = max(bad - stride, (good + bad) // 2), 2 * stride
        decision = solver.decide(game := moments[middle].rewind())
        if decision.verdict == "unknown":
            return _Finding("unknown")
        if decision.verdict == "winnable":
            good, won = middle, (game, decision)
        else:
            bad = middle
    if won is None:
        return None
    game, decision = won
    index, result = len(game.played), solver.result(decision)
    if index == moments[bad].cards:
        start = replace(game.deal, played=game.played, communications=())
        return _Finding("draw", result, start, None, bad, decision)
    cards = judge_cards(solver, game, decision)
    if cards["unknown"]:
        return _Finding("unknown")
    blunder = Blunder(
        index=index,
        card=deal.played[index],
        seat=game.position.seat,
        trick=index // deal.seats + 1,
        instead=tuple(cards["winnable"]),
    )
    start = _rewound(deal, game.played, game.setup.draws)
    return _Finding("blunder", result, start, blunder, bad, decision)


def _moments(drawn: Game, last: int) -> list[_Moment]:
    """The game before its first card and after each one. Mission 12's draw is a moment too."""
    deal = drawn.deal
    if not deal.special.draw:
        return [_Moment(drawn, count) for count in range(last + 1)]
    # Nobody knew the draw during trick 1, so those cards are judged without it.
    blind, draw = Game.opening(_rewound(deal, (), ())), min(last, deal.seats)
    blind.play_all(deal.played[:draw])
    moments = [_Moment(blind, count) for count in range(draw + 1)]
    if deal.draws:
        moments += [_Moment(drawn, count) for count in range(draw, last + 1)]
    if blind.deal.communications:
        # A card that is shown cannot be drawn, which may rule out every draw that wins.
        moments.insert(0, _Moment(Game.opening(replace(blind.deal, communications=())), 0))
    return moments


def _rewound(deal: Deal, played: tuple[Card, ...], draws: tuple[Card, ...]) -> Deal:
    # With hands open, a shown card matters only in that mission 12 cannot draw it.
    shown = tuple(shown for shown in deal.communications if shown.trick == 1)
    return replace(deal, played=played, communications=shown, draws=draws)


def _before_play(deal: Deal, clock: Clock, try_signal: bool) -> _Finding:
    try:
        start = reopened(deal)
    except DealError:
        # Tasks that the captain may not take can leave no legal draft, so the owners must stay.
        start = reopened(deal, keep_owners=True)
    solver = Solver(start, clock)
    decision = solver.decide()
    if decision.verdict == "unknown":
        return _Finding("unknown")
    if decision.verdict == "winnable":
        return _Finding("draft", solver.result(decision), solver.deal)
    if try_signal and not deal.distress:
        solver = Solver(replace(start, distress=True), clock)
        decision = solver.decide(effort=SIGNAL_EFFORT)
    return _Finding("deal", solver.result(decision), solver.deal)
