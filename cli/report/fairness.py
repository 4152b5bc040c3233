"""What a fair review adds to its report: each card by what its player could see."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from crew.cli.report import story
from crew.cli.report.records import Frame, Mark, Marks, Play, Report, Tone, Topic
from crew.model.cards import UNKNOWN, Card
from crew.model.deal import Deal
from crew.model.english import count_of, listing, percent
from crew.model.setup import Signal
from crew.solver.advice.answers import FairCard, Judgement
from crew.solver.analysis.answers import Blunder

_SIGNS: dict[Judgement, tuple[str, Tone]] = {
    "sound": ("ok", "plain"),
    "mistake": ("mistake", "bad"),
    "bad-luck": ("unlucky", "unsure"),
}
_SHARE = (
    "A share counts the deals that fit what the player could see and can be won with open hands, "
    "so it is an upper bound on the real chance."
)
_TIME = "the time limit came first"


class _Turn(NamedTuple):
    card: Card
    trick: int
    seat: int | None  # nobody knows it in a pile
    fair: FairCard | None


def with_fairness(
    report: Report, deal: Deal, fair: Sequence[FairCard], blunder: Blunder | None
) -> Report:
    """The judgements take the place of the other signs, for which there is no room."""
    play = report.played
    if play is None or not (turns := list(_turns(deal, play, fair))):
        return report._replace(remarks=[*report.remarks, "There is no card to judge yet."])
    marks = {t.card: _mark(deal, t, t.fair) for t in turns if t.fair}
    legend = "ok: a sound card. mistake: another was clearly better. unlucky: sound, yet it lost."
    play = play._replace(
        frames=[_told(frame, marks) for frame in play.frames],
        marks=Marks([*marks.values()], legend) if marks else play.marks,
    )
    lost = next((turn for turn in turns if blunder and turn.card == blunder.card), None)
    points = [
        f"Trick {turn.trick}. {marks[turn.card].words}"
        for turn in turns
        if turn.fair and turn.fair.judgement == "mistake" and turn != lost
    ]
    points += _left_out(deal, play, turns)
    remarks = [_verdict(lost, marks)] if lost else []
    topic = Topic("A fair view", _SHARE if marks else "", points)
    return report._replace(
        remarks=[*remarks, *report.remarks, _tally(fair, len(turns))],
        played=play,
        notes=[topic, *report.notes],
    )


def _turns(deal: Deal, play: Play, fair: Sequence[FairCard]) -> Iterator[_Turn]:
    judged = {each.index: each for each in fair}
    for number, row in enumerate(play.tricks):
        for turn, card in enumerate(row.cards):
            seat = None if row.pile else (row.leader + turn) % deal.seats
            yield _Turn(card, number + 1, seat, judged.get(number * deal.seats + turn))


def _mark(deal: Deal, turn: _Turn, fair: FairCard) -> Mark:
    assert turn.seat is not None
    card = f"{deal.name(turn.seat)}'s {turn.card}" if turn.seat == deal.jarvis else turn.card
    was = "a mistake" if fair.judgement == "mistake" else "sound"
    words = f"From what {story.decider(deal, turn.seat)} could see, {card} was {was}: "
    words += f"it kept {percent(fair.share)} of the deals winnable, "
    if fair.best_share > fair.share:
        words += f"against {percent(fair.best_share)} for {fair.best}."
    else:
        words += "and no card kept more."
    sign, tone = _SIGNS[fair.judgement]
    return Mark(turn.card, sign, words, tone)


def _told(frame: Frame, marks: dict[Card, Mark]) -> Frame:
    card = None if frame.seat is None else frame.table[frame.seat]
    return frame._replace(text=f"{frame.text} {marks[card].words}") if card in marks else frame


def _verdict(lost: _Turn, marks: dict[Card, Mark]) -> str:
    if lost.fair is None:
        return f"Whether {lost.card} was a mistake or bad luck could not be judged."
    kind = "That was not just bad luck" if lost.fair.judgement == "mistake" else "That was bad luck"
    return f"{kind}. {marks[lost.card].words}"


def _tally(fair: Sequence[FairCard], played: int) -> str:
    if not fair:
        return "No card could be judged by what its player could see."
    mistakes = sum(each.judgement == "mistake" for each in fair)
    cards = count_of(played, "card")
    judged = cards if len(fair) == played else f"{len(fair)} of {cards}"
    found = count_of(mistakes, "mistake") if mistakes else "no mistake"
    return f"By what each player could see: {found}, with {judged} judged."


def _left_out(deal: Deal, play: Play, turns: Sequence[_Turn]) -> Iterator[str]:
    if piles := sorted({turn.trick for turn in turns if turn.seat is None}):
        tricks = f"trick{'s' * (len(piles) > 1)} {listing(map(str, piles))}"
        yield f"Not judged, since the order of a pile is not known: {tricks}."
    by_reason: dict[str, list[Card]] = {}
    for turn in turns:
        if turn.seat is not None and turn.fair is None:
            by_reason.setdefault(_obstacle(deal, play, turn.seat, turn.card), []).append(turn.card)
    for reason, cards in by_reason.items():
        yield f"Not judged, since {reason}: {' '.join(cards)}."


def _obstacle(deal: Deal, play: Play, seat: int, card: Card) -> str:
    """The review does not say why it left a card out, so this says only what must be so."""
    unknown = f"{deal.name(seat)}'s hand is not known in full"
    frame = next(f for f in play.frames if f.seat == seat and f.table[seat] == card)
    if UNKNOWN in frame.hands[seat] and seat != deal.jarvis:
        return unknown
    passed = deal.distress.cards if isinstance(deal.distress, Signal) else ()
    stated = UNKNOWN not in (*deal.hands[seat], *passed, *deal.draws)
    return _TIME if stated else f"{unknown} or {_TIME}"
