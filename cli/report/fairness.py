"""What a fair review adds to its report: each card by what its player could see."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from crew.cli.report import story
from crew.cli.report.records import Frame, Headline, Mark, Marks, Play, Report, Tone, Topic
from crew.model.cards import Card
from crew.model.deal import Deal
from crew.model.language.message import Message, Seat, say, together
from crew.solver.advice.answers import FairCard, Judgement
from crew.solver.analysis.answers import Review

_TONES: dict[Judgement, Tone] = {"sound": "plain", "mistake": "bad", "bad-luck": "unsure"}


class _Turn(NamedTuple):
    card: Card
    trick: int
    seat: int | None  # nobody knows it in a pile
    fair: FairCard | None


def with_fairness(report: Report, deal: Deal, found: Review) -> Report:
    """The judgements take the place of the other signs, for which there is no room."""
    play, fair, suspects = report.played, found.fair or (), found.suspects
    if play is None or not (turns := list(_turns(deal, play, fair))):
        return report._replace(remarks=[*report.remarks, say("fair.no-cards")])
    marks = {t.card: _mark(deal, t, t.fair) for t in turns if t.fair}
    unsure = say("fair.legend.mixed") if any(map(_is_mixed, fair)) else None
    play = play._replace(
        frames=[_told(frame, marks) for frame in play.frames],
        marks=Marks([*marks.values()], together(say("fair.legend"), unsure))
        if marks
        else play.marks,
    )
    named = [turn for card in suspects for turn in turns if turn.card == card]
    points = [
        say("fair.point", trick=turn.trick, words=marks[turn.card].words)
        for turn in turns
        if turn.fair and turn not in named[:1] and (turn.fair.mistake_share or turn in named)
    ]
    if left_out := [turn.card for turn in turns if turn.fair is None]:
        # The review does not say why it left a card out, so this says only what must be so.
        points.append(
            say("fair.left-out", cards=left_out, hidden=bool(deal.hidden or deal.unstated))
        )
    if named:
        report = _on_the_loss(report, deal, found, named[0], marks)
    topics = [Topic(say("title.fair"), points=points)] if points else []
    return report._replace(
        remarks=[*report.remarks, _tally(fair, len(turns))],
        played=play,
        notes=[*topics, *report.notes],
    )


def _on_the_loss(
    report: Report, deal: Deal, found: Review, lost: _Turn, marks: Mapping[Card, Mark]
) -> Report:
    """Whether the card that lost the game was a mistake is the answer, if that card is known."""
    if lost.fair is None:
        return report._replace(remarks=[say("fair.unjudged", card=lost.card), *report.remarks])
    words = marks[lost.card].words
    if not (blunder := found.blunder) or _is_mixed(lost.fair):
        return report._replace(remarks=[words, *report.remarks])
    mistake, player = lost.fair.judgement == "mistake", deal.player(blunder.seat)
    said = say("fair.lost", mistake=mistake, player=player, card=lost.card, trick=lost.trick)
    hindsight = say("fair.hindsight", cards=blunder.instead)
    return report._replace(
        headline=Headline(said, "bad" if mistake else "unsure"),
        remarks=[words, hindsight, *report.remarks],
    )


def _is_mixed(fair: FairCard) -> bool:
    return 0 < fair.mistake_share < 1


def _turns(deal: Deal, play: Play, fair: Sequence[FairCard]) -> Iterator[_Turn]:
    judged = {deal.played[each.index]: each for each in fair}
    for number, row in enumerate(play.tricks):
        for turn, card in enumerate(row.cards):
            seat = None if row.pile else (row.leader + turn) % deal.seats
            yield _Turn(card, number + 1, seat, judged.get(card))


def _mark(deal: Deal, turn: _Turn, fair: FairCard) -> Mark:
    who: Seat | Message = say("fair.its-player")
    if turn.seat is not None:
        who = story.decider(deal, turn.seat)
    mixed, card = _is_mixed(fair), turn.card
    if mixed:
        judged = say("fair.mixed", who=who, card=card, part=fair.mistake_share)
    else:
        judged = say("fair.judged", who=who, card=card, judgement=fair.judgement)
    words = [judged]
    # With several views, the figures are those of one, which would pass for those of all.
    if fair.views == 1:
        words.append(say("fair.figure", card=card, part=fair.share))
        if fair.best_share > fair.share:
            words.append(say("fair.rival", card=fair.best, part=fair.best_share))
        else:
            words.append(say("fair.no-rival"))
    elif fair.judgement == "mistake":
        words.append(
            say("fair.example", card=card, part=fair.share, best=fair.best, most=fair.best_share)
        )
    sign = say("fair.sign", judgement=fair.judgement, mixed=mixed)
    return Mark(card, sign, together(*words), "unsure" if mixed else _TONES[fair.judgement])


def _told(frame: Frame, marks: Mapping[Card, Mark]) -> Frame:
    cards = frame.pile or [frame.table[frame.seat] or "" if frame.seat is not None else ""]
    return frame._replace(text=together(frame.text, *(marks[c].words for c in cards if c in marks)))


def _tally(fair: Sequence[FairCard], played: int) -> Message:
    if not fair:
        return say("fair.none-judged")
    sure = sum(each.mistake_share == 1 for each in fair)
    maybe = sum(map(_is_mixed, fair))
    return together(
        say("fair.tally", mistakes=sure, judged=len(fair), cards=played, all=len(fair) == played),
        say("fair.tally.maybe", count=maybe) if maybe else None,
    )
