"""The reports on a deal with unknown cards: what holds in all deals that fit, and what may not."""

from collections.abc import Callable, Iterator

from crew.cli.report import lines, story
from crew.cli.report.opening import (
    NO_ANSWER,
    effort,
    ending,
    opening,
    review_headline,
    ruling_headline,
    ruling_report,
)
from crew.cli.report.records import TONES, Choices, Headline, Mark, Marks, Play, Report, Topic
from crew.model.answers import Odds, Result, Ruling
from crew.model.cards import UNKNOWN, cards_in
from crew.model.deal import Deal
from crew.model.hidden.knowledge import Knowledge, NothingFits, before, knowledge_of
from crew.model.language.message import Message, Verbatim, say, together
from crew.solver.analysis.answers import Candidate, Review


def hidden_report(
    deal: Deal,
    answer: Result | Ruling | Review,
    open_report: Callable[[Deal, Result | Ruling | Review], Report],
) -> Report:
    """`open_report` is the report on a full deal."""
    try:
        fits = knowledge_of(deal)
    except NothingFits as error:
        assert isinstance(answer, Ruling)
        if error.clash.foul == "set-up":
            return opening(deal, ruling_headline(answer))
        fits = knowledge_of(before(deal, error.clash))
    if fits.whole and (fits.count == 1 or isinstance(answer, Ruling) or not answer.odds):
        report = open_report(fits.whole, answer)
        if isinstance(answer, Ruling) and answer.status == "illegal":
            return report
        # `crew why` refuses the deal as it is stated.
        hints = [h for h in report.hints if h not in (say("hint.why"), say("hint.why-rescues"))]
        return report._replace(remarks=[say("doubt.only-one"), *report.remarks], hints=hints)
    if isinstance(answer, Ruling):
        return _ruling(fits, answer)
    assert answer.odds
    if isinstance(answer, Result):
        return _result(fits, answer, answer.odds)
    return _review(fits, answer, answer.odds)


def _ways(deal: Deal) -> Message:
    """What to call the deals that fit."""
    cards = any(UNKNOWN in hand for hand in deal.hands) and not deal.unstated
    return say("doubt.ways-to-lie" if cards else "doubt.ways-to-fill")


def _count(deal: Deal, count: int) -> Message:
    amount: Message | int = count
    count = round(count, 2 - len(str(count))) if count >= 10**6 else count
    if count >= 10**15:
        amount = say("doubt.countless")
    elif count >= 10**6:
        amount = say("doubt.about", count=count)
    return say("doubt.count", amount=amount, ways=_ways(deal))


def _sample_remarks(deal: Deal, odds: Odds) -> Iterator[Message]:
    if odds.sampled + odds.undecided < odds.completions:
        yield _count(deal, odds.completions)
    if odds.drawn:
        yield say("doubt.drawn")
    if odds.undecided and odds.sampled:
        yield say("doubt.no-time", count=odds.undecided)
    if odds.won and not deal.unstated:
        yield say("doubt.open-hands")


def _sample_hints(odds: Odds) -> list[Message]:
    if odds.undecided:
        return [say("hint.time")]
    if odds.sampled < odds.completions <= 5000:
        return [say("hint.samples", count=Verbatim(str(odds.completions)))]
    return []


def _with_table(report: Report, deal: Deal, ruling: Ruling | None, played: Play) -> Report:
    under_way = ruling and ruling.status == "open" and ruling.cards
    return report._replace(
        dealt=played.frames[0],
        tasks=story.judged_tasks(deal, ruling),
        passes=list(story.passing_steps(deal, deal.setup)),
        played=played,
        held=played.frames[-1] if under_way else None,
    )


def _ruling(fits: Knowledge, ruling: Ruling) -> Report:
    report = ruling_report(fits.known, ruling, lines.played(fits.known, ruling))
    if ruling.status != "illegal":
        report = report._replace(remarks=[_count(fits.known, fits.count)])
    if not report.choices or not report.held or ruling.seat is None:
        return report
    if UNKNOWN not in report.held.hands[ruling.seat]:
        return report
    groups = [group._replace(label=say("group.surely-legal")) for group in report.choices.groups]
    return report._replace(choices=Choices(report.choices.title, groups))


def _result(fits: Knowledge, result: Result, odds: Odds) -> Report:
    deal, ruling = fits.known, result.ruling
    over = ruling and ruling.status != "open"
    remarks = list(_sample_remarks(deal, odds))
    if odds.won and deal.open_choices():
        remarks.append(say("doubt.own-setup"))
    if odds.won and deal.tokens_open and not deal.tokens:
        remarks.append(say("remark.tokens-maybe-changed"))
    first = ruling_headline(ruling) if ruling and over else _result_headline(deal, result, odds)
    report = opening(deal, first, ruling)._replace(
        remarks=() if over else remarks,
        hints=() if over else _sample_hints(odds),
        effort=effort(result),
    )
    return _with_table(report, deal, ruling, lines.played(deal, ruling))


def _result_headline(deal: Deal, result: Result, odds: Odds) -> Headline:
    if result.verdict != "unknown":
        winnable = result.verdict == "winnable"
        said = say("doubt.verdict", won=winnable, count=odds.completions, ways=_ways(deal))
        return Headline(said, TONES[result.verdict])
    if odds.share is None:
        return NO_ANSWER
    won, count, ways = odds.won, odds.sampled, _ways(deal)
    said = say("doubt.odds", part=odds.share, won=won, count=count, exact=odds.exact, ways=ways)
    return Headline(said, "unsure")


def _review(fits: Knowledge, found: Review, odds: Odds) -> Report:
    deal, ruling = fits.known, found.ruling
    remarks = ending(ruling)
    if found.outcome == "unknown":
        remarks += _sample_remarks(deal, odds)
    elif ruling.status != "won":
        remarks.insert(0, say("doubt.in-all", count=odds.completions, ways=_ways(deal)))
    played = lines.played(deal, ruling, found.blunder, _marks(found))
    if suspect := next(iter(found.suspects), None):
        frames = enumerate(played.frames)
        played = played._replace(start=next(n for n, f in frames if suspect in (*f.table, *f.pile)))
    first = _likeliest(deal, found, odds) if found.candidates else review_headline(deal, found)
    report = opening(deal, first, ruling)._replace(
        remarks=remarks,
        hints=_sample_hints(odds) if found.outcome == "unknown" else (),
        topics=list(_review_topics(deal, found, played)),
    )
    return _with_table(report, deal, ruling, played)


def _likeliest(deal: Deal, found: Review, odds: Odds) -> Headline:
    first = found.candidates[0]
    own = [each for each in found.candidates if first.card and each.seat == first.seat] or [first]
    end = _end(deal, first)
    if own[1:] and first.seat is not None:
        cards = [each.card or "" for each in own if each.trick == first.trick]
        player, trick, later = deal.player(first.seat), first.trick or 0, len(cards) < len(own)
        end = say("doubt.suspect", player=player, cards=cards, trick=trick, others=later)
    cases = round(sum(each.share for each in own) * odds.sampled)
    how = say(
        "doubt.how-often", cases=cases, count=odds.sampled, exact=odds.exact, ways=_ways(deal)
    )
    return Headline(together(say("doubt.likeliest"), end, how), "unsure")


def _end(deal: Deal, candidate: Candidate) -> Message:
    if candidate.card is None or candidate.seat is None:
        return say(f"doubt.end.{candidate.outcome}")
    player, trick = deal.player(candidate.seat), candidate.trick or 0
    return say("doubt.end.blunder", player=player, card=candidate.card, trick=trick)


def _marks(found: Review) -> Marks:
    cards = [
        Mark(card, say("mark.part", part=part), say("mark.suspect", card=card, part=part))
        for card, part in found.suspects.items()
        if not found.blunder
    ]
    return Marks(cards, say("mark.suspect.legend") if cards else None)


def _review_topics(deal: Deal, found: Review, played: Play) -> Iterator[Topic]:
    if (blunder := found.blunder) and blunder.why:
        yield Topic(say("title.why-card", card=blunder.card), points=blunder.why)
    if len(found.candidates) > 1:
        points = [say("doubt.case", part=c.share, end=_end(deal, c)) for c in found.candidates]
        yield Topic(say("title.candidates"), say("doubt.parts"), points)
    if found.candidates and (gaps := list(_gaps(deal, played))):
        yield Topic(say("title.gaps"), points=gaps)


def _gaps(deal: Deal, played: Play) -> Iterator[Message]:
    hands = played.frames[0].hands
    placed = {card for hand in hands for card in hand}
    if UNKNOWN in placed:
        cards = [card for card in cards_in(deal.deck) if card not in placed]
        players = [deal.player(seat) for seat, hand in enumerate(hands) if UNKNOWN in hand]
        if len(cards) <= 12:
            yield say("gap.cards", cards=cards, players=players)
        else:
            yield say("gap.many-cards", count=len(cards), players=players)
    if any(under == UNKNOWN for _, under in played.frames[0].columns):
        yield say("gap.columns", dummy=deal.edition.dummy_name)
    if piles := [number for number, row in enumerate(played.tricks, 1) if row.pile]:
        yield say("gap.piles", tricks=piles)
    if deal.signal and UNKNOWN in deal.signal.cards:
        yield say("gap.signal")
    if UNKNOWN in deal.draws:
        yield say("gap.draw")
