"""What a fair review adds to its report: each card by what its player could see."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from crew.cli.report import story
from crew.cli.report.records import Frame, Headline, Mark, Marks, Play, Report, Said, Tone, Topic
from crew.model.cards import Card
from crew.model.deal import Deal
from crew.model.language.message import Message, Seat, say, together
from crew.solver.advice.answers import FairCard, Judgement
from crew.solver.advice.fair import CLEAR_GAP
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
    marks = {t.card: _mark(deal, t, t.fair, suspects.get(t.card, 0)) for t in turns if t.fair}
    doubts = (_in_doubt(each, suspects.get(deal.played[each.index], 0)) for each in fair)
    unsure = say("fair.legend.mixed") if any(doubts) else None
    play = play._replace(
        frames=[_told(frame, marks) for frame in play.frames],
        marks=Marks([*marks.values()], together(say("fair.legend"), unsure))
        if marks
        else play.marks,
    )
    named = [turn for card in suspects for turn in turns if turn.card == card]
    lost_in = found.blunder.trick if found.blunder else deal.tricks
    points = [
        together(
            say("fair.point", trick=turn.trick, words=marks[turn.card].words),
            say("fair.too-late") if turn.trick > lost_in else None,
        )
        for turn in turns
        if turn.fair and turn not in named[:1] and (turn.fair.mistake_share or turn in named)
    ]
    if left_out := [turn.card for turn in turns if turn.fair is None]:
        # The review does not say why it left a card out, so this says only what must be so.
        points.append(
            say("fair.left-out", cards=left_out, hidden=bool(deal.hidden or deal.unstated))
        )
    tally, (said, tone) = _tally(deal, fair, len(turns)), report.headline
    if named:
        report = _on_the_loss(report, deal, found, named[0], marks)
        report = report._replace(remarks=[*report.remarks, tally])
    else:  # with no card to blame, the tally is what was asked for
        report = report._replace(headline=Headline(together(said, tally), tone))
    topics = [Topic(say("title.fair"), points=points)] if points else []
    return report._replace(played=play, notes=[*topics, *report.notes])


def _on_the_loss(
    report: Report, deal: Deal, found: Review, lost: _Turn, marks: Mapping[Card, Mark]
) -> Report:
    """Whether the card that lost the game, or most often did, was a mistake is the answer."""
    if lost.fair is None:
        return _answering(report, say("fair.unjudged", card=lost.card))
    words = marks[lost.card].words
    if not (blunder := found.blunder) or _is_mixed(lost.fair):
        judgement = "mixed" if _is_mixed(lost.fair) else lost.fair.judgement
        said = say("fair.suspect", card=lost.card, judgement=judgement, sure=bool(blunder))
        return _answering(report, said, words)
    mistake, player = lost.fair.judgement == "mistake", deal.player(blunder.seat)
    said = say("fair.lost", mistake=mistake, player=player, card=lost.card, trick=lost.trick)
    hindsight = say("fair.hindsight", cards=blunder.instead)
    return report._replace(
        headline=Headline(said, "bad" if mistake else "unsure"),
        remarks=[words, hindsight, *report.remarks],
    )


def _answering(report: Report, said: Message, *remarks: Said) -> Report:
    """What the review with open hands found becomes a remark."""
    remarks = (*remarks, report.headline.said, *report.remarks)
    return report._replace(headline=Headline(said, "unsure"), remarks=remarks)


def _is_mixed(fair: FairCard) -> bool:
    return 0 < fair.mistake_share < 1


def _in_doubt(fair: FairCard, lost: float) -> bool:
    """A card that is no mistake is unlucky only if it lost the game, which may not be known."""
    return _is_mixed(fair) or (fair.judgement != "mistake" and 0 < lost < 1)


def _turns(deal: Deal, play: Play, fair: Sequence[FairCard]) -> Iterator[_Turn]:
    judged = {deal.played[each.index]: each for each in fair}
    for number, row in enumerate(play.tricks):
        for turn, card in enumerate(row.cards):
            seat = None if row.pile else (row.leader + turn) % deal.seats
            yield _Turn(card, number + 1, seat, judged.get(card))


def _mark(deal: Deal, turn: _Turn, fair: FairCard, lost: float) -> Mark:
    """`lost` is the part of the deals in which the card lost the game."""
    who: Seat | Message = say("fair.its-player")
    if turn.seat is not None:
        who = story.decider(deal, turn.seat)
    card, doubt = turn.card, _in_doubt(fair, lost)
    judgement: Judgement = "bad-luck" if lost and fair.judgement == "sound" else fair.judgement
    if _is_mixed(fair):
        words = [say("fair.mixed", who=who, card=card, part=float(fair.mistake_share))]
    else:
        said = say("fair.judged", who=who, card=card, judgement=judgement)
        words = [said, say("fair.each-way", count=fair.views)] if fair.views > 1 else [said]
        words += [say("fair.maybe-unlucky")] * doubt
    part, most = float(fair.share), float(fair.best_share)
    # With several views, the figures are those of one, which would pass for those of all.
    if fair.views == 1:
        words.append(say("fair.figure", part=part))
        better = round(100 * most) > round(100 * part)
        words.append(
            say("fair.rival", card=fair.best, part=most) if better else say("fair.no-rival")
        )
        words += [say("fair.unclear")] * (judgement != "mistake" and most - part >= CLEAR_GAP)
    elif judgement == "mistake":
        words.append(say("fair.example", card=card, part=part, best=fair.best, most=most))
    words += [each.message for each in fair.why]
    sign = say("fair.sign", judgement=judgement, mixed=doubt)
    return Mark(card, sign, together(*words), "unsure" if doubt else _TONES[judgement])


def _told(frame: Frame, marks: Mapping[Card, Mark]) -> Frame:
    cards = frame.pile or [frame.table[frame.seat] or "" if frame.seat is not None else ""]
    return frame._replace(text=together(frame.text, *(marks[c].words for c in cards if c in marks)))


def _tally(deal: Deal, fair: Sequence[FairCard], played: int) -> Message:
    if not fair:
        return say("fair.none-judged")
    sure = [deal.played[each.index] for each in fair if each.mistake_share == 1]
    maybe = [deal.played[each.index] for each in fair if _is_mixed(each)]
    return together(
        say("fair.tally", mistakes=sure, judged=len(fair), cards=played, all=len(fair) == played),
        say("fair.tally.maybe", cards=maybe) if maybe else None,
    )
