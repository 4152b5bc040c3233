"""What a fair review adds to its report: each card by what its player could see."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from crew.cli.report import story
from crew.cli.report.records import Frame, Mark, Marks, Play, Report, Tone, Topic
from crew.model.cards import Card
from crew.model.deal import Deal
from crew.model.english import count_of, percent
from crew.solver.advice.answers import FairCard, Judgement

_SIGNS: dict[Judgement, tuple[str, Tone]] = {
    "sound": ("ok", "plain"),
    "mistake": ("mistake", "bad"),
    "bad-luck": ("unlucky", "unsure"),
}
_SHARE = (
    "A share counts the deals that fit what the player could see and can be won with open hands. "
    "It is an upper bound on the real chance if all are equally likely."
)


class _Turn(NamedTuple):
    card: Card
    trick: int
    seat: int | None  # nobody knows it in a pile
    fair: FairCard | None


def with_fairness(
    report: Report, deal: Deal, fair: Sequence[FairCard], suspects: Mapping[Card, float]
) -> Report:
    """The judgements take the place of the other signs, for which there is no room."""
    play = report.played
    if play is None or not (turns := list(_turns(deal, play, fair))):
        return report._replace(remarks=[*report.remarks, "There is no card to judge yet."])
    marks = {t.card: _mark(deal, t, t.fair) for t in turns if t.fair}
    legend = "ok: a sound card. mistake: another was clearly better. unlucky: sound, yet it lost."
    if any(0 < each.mistake_share < 1 for each in fair):
        legend += " With ?: so in most of the deals that fit, but not in all."
    play = play._replace(
        frames=[_told(frame, marks) for frame in play.frames],
        marks=Marks([*marks.values()], legend) if marks else play.marks,
    )
    named = [turn for card in suspects for turn in turns if turn.card == card]
    points = [
        f"Trick {turn.trick}. {marks[turn.card].words}"
        for turn in turns
        if turn.fair and turn not in named[:1] and (turn.fair.mistake_share or turn in named)
    ]
    points += _left_out(deal, turns)
    remarks = [_verdict(turn, marks, suspects[turn.card]) for turn in named[:1]]
    topic = Topic("A fair view", _SHARE if marks else "", points)
    return report._replace(
        remarks=[*remarks, *report.remarks, _tally(fair, len(turns))],
        played=play,
        notes=[topic, *report.notes],
    )


def _turns(deal: Deal, play: Play, fair: Sequence[FairCard]) -> Iterator[_Turn]:
    judged = {deal.played[each.index]: each for each in fair}
    for number, row in enumerate(play.tricks):
        for turn, card in enumerate(row.cards):
            seat = None if row.pile else (row.leader + turn) % deal.seats
            yield _Turn(card, number + 1, seat, judged.get(card))


def _mark(deal: Deal, turn: _Turn, fair: FairCard) -> Mark:
    who = "its player" if turn.seat is None else story.decider(deal, turn.seat)
    dummys = turn.seat is not None and turn.seat == deal.jarvis
    card = f"{deal.edition.dummy}'s {turn.card}" if dummys else turn.card
    words, mixed = f"From what {who} could see, {card} was ", 0 < fair.mistake_share < 1
    if mixed:
        words += f"a mistake in {percent(fair.mistake_share)} of the deals that fit"
    else:
        words += "a mistake" if fair.judgement == "mistake" else "sound"
    if fair.views > 1:
        which = "where it was" if fair.judgement == "mistake" else "where it was not"
        words += f". In one {which}, it" if mixed else " in each deal that was tried. In one, it"
    else:
        words += ": it"
    words += f" kept {percent(fair.share)} of the deals winnable, "
    if fair.best_share > fair.share:
        words += f"against {percent(fair.best_share)} for {fair.best}."
    else:
        words += "and no card kept more."
    sign, tone = _SIGNS[fair.judgement]
    return Mark(turn.card, sign + "?" * mixed, words, "unsure" if mixed else tone)


def _told(frame: Frame, marks: dict[Card, Mark]) -> Frame:
    cards = frame.pile or [frame.table[frame.seat] or "" if frame.seat is not None else ""]
    return frame._replace(
        text=" ".join([frame.text, *(marks[c].words for c in cards if c in marks)])
    )


def _verdict(lost: _Turn, marks: dict[Card, Mark], share: float) -> str:
    """On the card that lost the mission in that `share` of the deals."""
    if lost.fair is None:
        return f"Whether {lost.card} was a mistake or bad luck could not be judged."
    if 0 < lost.fair.mistake_share < 1:
        return marks[lost.card].words
    subject = "That" if share == 1 else f"If {lost.card} lost it, that"
    kind = "was not just bad luck" if lost.fair.judgement == "mistake" else "was bad luck"
    return f"{subject} {kind}. {marks[lost.card].words}"


def _tally(fair: Sequence[FairCard], played: int) -> str:
    if not fair:
        return "No card could be judged by what its player could see."
    mistakes = sum(each.mistake_share == 1 for each in fair)
    cards = count_of(played, "card")
    judged = cards if len(fair) == played else f"{len(fair)} of {cards}"
    found = count_of(mistakes, "mistake") if mistakes else "no mistake"
    if maybe := sum(0 < each.mistake_share < 1 for each in fair):
        found += f" for sure and {maybe} in doubt"
    return f"By what each player could see: {found}, with {judged} judged."


def _left_out(deal: Deal, turns: Sequence[_Turn]) -> Iterator[str]:
    """The review does not say why it left a card out, so this says only what must be so."""
    doubt = "too little is known of what the player saw, or " * bool(deal.hidden or deal.unstated)
    if cards := [turn.card for turn in turns if turn.fair is None]:
        yield f"Not judged, since {doubt}the time limit came first: {' '.join(cards)}."
