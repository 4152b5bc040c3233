"""What the page says about a result or a review, and which lines it shows."""

from collections.abc import Sequence
from dataclasses import replace

from crew.model.answers import Result
from crew.model.cards import Card
from crew.model.deal import Deal
from crew.model.errors import IllegalPlay
from crew.model.page.parts import Chip, Playthrough, Story, Tone
from crew.model.page.steps import Recorder
from crew.model.page.wording import rule_sentences, setup_sentences
from crew.model.page.writer import BlunderLike, ReviewLike
from crew.model.referee.judge import Ruling, check
from crew.model.referee.setup import with_setup
from crew.model.sentences import (
    LOSSES,
    NO_ANSWER,
    SIGNAL_SAVES,
    STILL_WINNABLE,
    deal_words,
    result_remarks,
    task_text,
    verdict_words,
)
from crew.model.setup import Setup, Signal
from crew.model.words import listing, terms

_Headline = tuple[str, str, Tone]

_OUTCOMES: dict[str, _Headline] = {
    "won": ("Won", ": the mission is complete.", "good"),
    "winnable": ("Still winnable", STILL_WINNABLE, "good"),
    **{outcome: (f"Lost {where}", rest, "bad") for outcome, (where, rest) in LOSSES.items()},
    "unknown": ("Unknown", NO_ANSWER, "plain"),
}
_TONES: dict[str, Tone] = {"winnable": "good", "unwinnable": "bad", "unknown": "plain"}
_TITLES = {
    "winnable": "How to win from here",
    "deal": "With a distress signal",
    "draw": "With another draw",
}


def story_of(deal: Deal, answer: Result | ReviewLike) -> Story:
    remarks: list[str] = []
    if isinstance(answer, Result):
        verdict, tone = answer.verdict.capitalize(), _TONES[answer.verdict]
        detail = verdict_words(deal, answer)
        lines = [_win(deal, deal, answer, "The win") if answer.setup else _as_played(deal)]
        remarks += result_remarks(deal, answer)
    else:
        lines = _review_lines(deal, answer)
        if blunder := answer.blunder:
            verdict, tone = f"Lost in trick {blunder.trick}", "bad"
            detail = f", when {deal.name(blunder.seat)} played {blunder.card}."
            if blunder.instead:
                remarks.append(f"{listing(blunder.instead, 'or')} would have kept it winnable.")
        else:
            verdict, detail, tone = _OUTCOMES[answer.outcome]
        if answer.outcome == "deal" and len(lines) > 1:
            remarks.append(SIGNAL_SAVES)
    return Story(
        verdict=verdict,
        detail=detail,
        tone=tone,
        remarks=[*remarks, f"{deal_words(deal)}."],
        names=[deal.name(seat) for seat in range(deal.seats)],
        commander=deal.commander,
        terms=terms(deal)._asdict(),
        jarvis=deal.jarvis,
        rules=rule_sentences(deal),
        lines=lines,
    )


def _review_lines(deal: Deal, review: ReviewLike) -> list[Playthrough]:
    played, result = _as_played(deal, review.blunder), review.result
    if review.outcome == "won" or result is None or (setup := result.setup) is None:
        return [played]
    # The win leaves the game as played, so it is judged on the hands and its own set-up.
    afresh = replace(with_setup(deal, setup), played=(), communications=())
    win = _win(deal, afresh, result, _TITLES.get(review.outcome, "What would have won"))
    if review.blunder:
        return [played, replace(win, start=_step_of(win, review.blunder.index))]
    return [played, win if review.outcome == "winnable" else replace(win, start=0)]


def _win(deal: Deal, judged: Deal, result: Result, title: str) -> Playthrough:
    setup = result.setup or Setup()
    ruling = check(judged, setup if judged is deal else None, result.line or ())
    if ruling.status != "won":
        raise IllegalPlay(f"this answer does not win this deal: {ruling.reason}")
    cards = [card for trick in ruling.tricks for card in trick.cards]
    line = _playthrough(deal, setup, title, cards, ruling)
    return replace(line, start=_step_of(line, len(deal.played) - 1))


def _as_played(deal: Deal, blunder: BlunderLike | None = None) -> Playthrough:
    signal = deal.distress if isinstance(deal.distress, Signal) else None
    setup = Setup(deal.tasks, roles=deal.roles, distress=signal, draws=deal.draws)
    ruling = check(deal) if deal.played else None
    if ruling and ruling.status == "illegal":
        raise IllegalPlay(ruling.reason)
    cards = deal.played
    if ruling and ruling.status != "open":
        cards = cards[: ruling.trick * deal.seats]
    line = _playthrough(deal, setup, "As played", cards, ruling, blunder)
    return replace(line, start=_step_of(line, blunder.index if blunder else len(cards) - 1))


def _playthrough(
    deal: Deal,
    setup: Setup,
    title: str,
    cards: Sequence[Card],
    ruling: Ruling | None,
    blunder: BlunderLike | None = None,
) -> Playthrough:
    recorder = Recorder(deal, setup)
    if ruling:
        recorder.play(cards, ruling, blunder)
    return Playthrough(
        title=title,
        setup=list(setup_sentences(deal, setup)),
        chips=[
            Chip(owner=task.owner, card=task.card or None, text=task_text(task), token=task.token)
            for task in setup.tasks
        ],
        steps=recorder.steps,
        rows=recorder.rows,
    )


def _step_of(line: Playthrough, index: int) -> int:
    """The step at which card `index` is played: the first for -1, the last beyond the end."""
    plays = [0, *(n for n, step in enumerate(line.steps) if step.seat is not None)]
    return plays[min(index + 1, len(plays) - 1)]
