"""Why a card was a mistake, from the deals that fit what its player could see."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from crew.model.cards import Card
from crew.model.deal import Deal
from crew.model.demands import demanded
from crew.model.language.message import Message, say, together
from crew.model.language.render import Sentence
from crew.model.position import Position
from crew.solver.advice.answers import FairCard
from crew.solver.advice.fair import judge_fairly
from crew.solver.advice.trial import Work
from crew.solver.analysis.answers import Blunder
from crew.solver.analysis.blunder import what_it_gave_up
from crew.solver.analysis.why.cores import OutOfTime, Relaxer
from crew.solver.analysis.why.reasons import first_core
from crew.solver.clock import Clock
from crew.solver.solver import Solver

GRACE = 1  # in seconds, since the judging may use all the time that there is


def fair_cards(
    deal: Deal, cards: Sequence[Card], suspects: Mapping[Card, float], work: Work
) -> tuple[FairCard, ...]:
    """As from `judge_fairly`, with the reason for each mistake."""
    judged = judge_fairly(deal, cards, suspects, work)
    clock = Clock(work.clock.left + GRACE)
    return tuple(replace(each, why=_why(deal.played[each.index], each, clock)) for each in judged)


def _why(card: Card, fair: FairCard, clock: Clock) -> tuple[Sentence, ...]:
    found = list(filter(None, (_lost(*each, card, clock) for each in fair.losses)))
    if not found:
        return ()
    [(clash, count)] = Counter(clash for clash, _ in found).most_common(1)
    tried = say("mistake.tried", count=len(found), card=card)
    lost = say("mistake.lost", count=count, all=count == len(found), card=card, demands=len(clash))
    said = [together(tried, lost, *clash)]
    given_up = Counter(first for each, first in found if each == clash and first)
    for first, often in given_up.most_common(1):
        said.append(say("mistake.how", count=often, all=often == count, how=first))
    return tuple(map(Sentence, said))


def _lost(
    before: Deal, instead: tuple[Card, ...], card: Card, clock: Clock
) -> tuple[tuple[Message, ...], Message | None] | None:
    """What cannot be done after `card` in one full deal, and what it gave up there."""
    after = replace(before, played=(*before.played, card))
    # A sample of mission 12 may have been lost only with its own draw.
    relaxer = Relaxer(Solver(after, clock), lost=not after.draw_open)
    try:
        core = first_core(relaxer, quickly=True)
    except OutOfTime:
        return None
    if not core:
        return None
    table, index = Position(before), len(before.played)
    table.play_all(before.played)
    trick = index // before.seats + 1
    blunder = Blunder(index=index, card=card, seat=table.seat, trick=trick, instead=instead)
    first = (
        None if before.draw_open else what_it_gave_up(before, blunder, relaxer.everything - core)
    )
    return tuple(demanded(after, each, among=core) for each in sorted(core)), first
