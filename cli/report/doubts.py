"""The reports on a deal with unknown cards: what holds in all deals that fit, and what may not."""

from collections.abc import Callable, Iterator

from crew.cli.report import lines, story
from crew.cli.report.opening import (
    NO_ANSWER,
    OUTCOMES,
    effort,
    ending,
    headline,
    opening,
    ruling_report,
)
from crew.cli.report.records import Choices, Headline, Mark, Marks, Play, Report, Topic
from crew.model.answers import Odds, Result, Ruling
from crew.model.cards import UNKNOWN, cards_in
from crew.model.deal import Deal
from crew.model.english import count_of, listing, percent, sentence
from crew.model.hidden.knowledge import Knowledge, NothingFits, before, knowledge_of
from crew.solver.analysis.answers import Candidate, Review

_BOUND = (
    "Each deal was played with all hands open, so if all are equally likely, the real chance is no "
    "higher than that share."
)
# By a candidate's outcome.
_ENDS = {
    "won": "the mission is won",
    "winnable": "it can still be won",
    "draw": "the draw loses it",
    "draft": "the set-up lost it: no play wins with it, but another set-up does",
    "deal": "the deal lost it: no set-up and no play wins",
}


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
            return opening(deal, headline("illegal", f" {ending(answer)}"))
        fits = knowledge_of(before(deal, error.clash))
    if fits.whole and (fits.count == 1 or isinstance(answer, Ruling) or not answer.odds):
        report = open_report(fits.whole, answer)
        if isinstance(answer, Ruling) and answer.status == "illegal":
            return report
        only = "Only one deal fits what is known, and this is it."
        # The other commands refuse the deal as it is stated.
        hints = [hint for hint in report.hints if "`crew " not in hint]
        return report._replace(remarks=[only, *report.remarks], hints=hints)
    if isinstance(answer, Ruling):
        return _ruling(fits, answer)
    assert answer.odds
    if isinstance(answer, Result):
        return _result(fits, answer, answer.odds)
    return _review(fits, answer, answer.odds)


def amount(count: int) -> str:
    if count >= 10**15:
        return f"over 10^{len(str(count - 1)) - 1}"
    for power, word in ((12, "trillion"), (9, "billion"), (6, "million")):
        if count >= 10**power:
            return f"about {float(f'{count / 10**power:.2g}'):g} {word}"
    return f"{count:,}"


def _tried(odds: Odds) -> str:
    if odds.exact:
        return f"the {odds.sampled:,} deals that fit what is known"
    fit = "fits" if odds.sampled == 1 else "fit"
    return f"{count_of(odds.sampled, 'sampled deal')} that {fit} what is known"


def _every(odds: Odds) -> str:
    return "both deals" if odds.completions == 2 else f"all {odds.completions:,} deals"


def _sample_remarks(odds: Odds) -> Iterator[str]:
    if odds.drawn:
        yield "Each deal was tried with one sampled draw."
    if odds.sampled + odds.undecided < odds.completions:
        yield sentence(f"{amount(odds.completions)} deals fit, and not all were tried")
    if odds.undecided and odds.sampled:
        yield (
            f"The time limit left {odds.undecided:,} more undecided. "
            "They are not counted, and may go differently from the others."
        )


def _sample_hints(odds: Odds) -> list[str]:
    if odds.undecided:
        return ["Try a longer --time-limit."]
    if odds.sampled < odds.completions <= 5000:
        return [f"--samples {odds.completions} tries them all."]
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
        report = report._replace(
            remarks=[sentence(f"{amount(fits.count)} deals fit what is known")]
        )
    if not report.choices or not report.held or ruling.seat is None:
        return report
    if UNKNOWN not in report.held.hands[ruling.seat]:
        return report
    groups = [group._replace(label="surely legal") for group in report.choices.groups]
    return report._replace(choices=Choices(report.choices.title, groups))


def _result(fits: Knowledge, result: Result, odds: Odds) -> Report:
    deal, ruling = fits.known, result.ruling
    over = ruling and ruling.status != "open"
    remarks = [_BOUND] if odds.won and result.verdict == "unknown" and not deal.unstated else []
    remarks += _sample_remarks(odds)
    if odds.won and deal.open_choices():
        remarks.append("The set-up was chosen anew for each deal, with all hands open too.")
    if odds.won and deal.tokens_open and not deal.tokens:
        remarks.append("That may use the one change of the tokens, unless `tokens: changed`.")
    report = opening(deal, _result_headline(result, odds), ruling)._replace(
        remarks=() if over else remarks,
        hints=() if over else _sample_hints(odds),
        effort=effort(result),
    )
    return _with_table(report, deal, ruling, lines.played(fits.known, ruling))


def _result_headline(result: Result, odds: Odds) -> Headline:
    if (ruling := result.ruling) and ruling.status != "open":
        return headline(result.verdict, f": the mission was {ruling.status} {ending(ruling)}")
    if result.verdict != "unknown":
        how = ", with all hands open" if odds.won else ""
        return headline(result.verdict, f" in {_every(odds)} that fit what is known{how}.")
    if odds.share is None:
        return headline("unknown", NO_ANSWER)
    detail = f": {odds.won:,} of {_tried(odds)} can be won."
    return Headline(f"{percent(odds.share)} winnable", detail, "unsure")


def _review(fits: Knowledge, found: Review, odds: Odds) -> Report:
    deal, ruling, blunder = fits.known, found.ruling, found.blunder
    remarks = [f"The game ended {ending(ruling)}"] if ruling.status == "lost" else []
    if found.outcome == "unknown":
        remarks += [*[_BOUND] * bool(odds.won and not deal.unstated), *_sample_remarks(odds)]
    elif ruling.status != "won":
        remarks.append(f"That holds in {_every(odds)} that fit what is known.")
    played = lines.played(deal, ruling, blunder, _marks(found))
    if suspect := next(iter(found.suspects), None):
        frames = enumerate(played.frames)
        played = played._replace(start=next(n for n, f in frames if suspect in (*f.table, *f.pile)))
    report = opening(deal, _review_headline(deal, found, odds), ruling)._replace(
        remarks=remarks,
        hints=_sample_hints(odds) if found.outcome == "unknown" else (),
        topics=list(_review_topics(deal, found, played)),
    )
    return _with_table(report, deal, ruling, played)


def _review_headline(deal: Deal, found: Review, odds: Odds) -> Headline:
    if blunder := found.blunder:
        fault = f"in trick {blunder.trick}, when {deal.name(blunder.seat)} played {blunder.card}"
        return headline("lost", f" {fault}. {story.kept_winnable(blunder)}")
    if not found.candidates:
        return headline(*OUTCOMES.get(found.outcome, ("won", f": {found.ruling.reason}.")))
    first = found.candidates[0]
    own = [each for each in found.candidates if first.card and each.seat == first.seat] or [first]
    share, end = round(sum(each.share for each in own), 9), _end(deal, first)
    if own[1:] and first.seat is not None:
        cards = listing((each.card or "" for each in own if each.trick == first.trick), "or")
        likely = "" if own[-1].trick == first.trick else "most often "
        end = f"a card of {deal.name(first.seat)}'s lost it: {likely}{cards} in trick {first.trick}"
    part = "each" if share == 1 else percent(share)
    return Headline("In doubt", f": in {part} of {_tried(odds)}, {end}.", "unsure")


def _end(deal: Deal, candidate: Candidate) -> str:
    if candidate.card is None:
        return _ENDS[candidate.outcome]
    whose = "" if candidate.seat is None else f"{deal.name(candidate.seat)}'s "
    return f"{whose}{candidate.card} in trick {candidate.trick} lost it"


def _marks(found: Review) -> Marks:
    cards = [
        Mark(
            card, percent(share), f"{card} lost the mission in {percent(share)} of the deals tried."
        )
        for card, share in found.suspects.items()
        if not found.blunder
    ]
    legend = "A share marks the card that lost the mission in that part of the deals tried."
    return Marks(cards, legend if cards else "")


def _review_topics(deal: Deal, found: Review, played: Play) -> Iterator[Topic]:
    if (blunder := found.blunder) and blunder.why:
        yield Topic(f"Why {blunder.card} lost", points=blunder.why)
    if len(found.candidates) > 1:
        points = [f"{percent(each.share)}: {_end(deal, each)}." for each in found.candidates]
        yield Topic("What may have happened", points=points)
    if found.candidates and (gaps := list(_gaps(deal, played))):
        yield Topic("What is left in doubt", points=gaps)


def _gaps(deal: Deal, played: Play) -> Iterator[str]:
    hands = played.frames[0].hands
    placed = {card for hand in hands for card in hand}
    if UNKNOWN in placed:
        cards = [card for card in cards_in(deal.deck) if card not in placed]
        names = listing(deal.name(seat) for seat, hand in enumerate(hands) if UNKNOWN in hand)
        which = " ".join(cards) if len(cards) <= 12 else f"{len(cards)} cards"
        yield f"How {which} were dealt to {names}."
    if any(under == UNKNOWN for _, under in played.frames[0].columns):
        yield f"Which cards lay face down in {deal.edition.dummy}'s columns."
    if piles := [str(number) for number, row in enumerate(played.tricks, 1) if row.pile]:
        yield f"Who played which card in trick{'s' * (len(piles) > 1)} {listing(piles)}."
    if deal.signal and UNKNOWN in deal.signal.cards:
        yield "Which cards were passed in the distress signal."
    if UNKNOWN in deal.draws:
        yield "Which cards were drawn after trick 1."
