"""Deals in the text format. Reading the text back gives an equal deal."""

import re
import unicodedata
from collections.abc import Iterator

from crew.model.cards import ALL_CARDS, UNKNOWN, cards_in
from crew.model.deal import Deal, expect_any_deal
from crew.model.formats.checks import absent_cards
from crew.model.missions.editions import DEFAULT
from crew.model.missions.task_cards import cards_by_id
from crew.model.setup import Signal, Task


def to_text(deal: Deal, /) -> str:
    """The deal as `crew deal` prints it, which `parse` reads back unchanged."""
    names = _names(expect_any_deal(deal))
    lines = [*_heading(deal), *_hands(deal, names), *_goals(deal, names), *_play(deal, names)]
    return "".join(f"{line}\n" for line in lines)


def _names(deal: Deal) -> list[str]:
    """The names, in quotes wherever a reader could take one for something else."""
    if not deal.names:
        return [deal.name(seat) for seat in range(deal.seats)]
    # Imported here, so that `import crew` does not compile the grammar's patterns.
    from crew.model.formats.text.cards import ENGLISH_SUITS, VOID
    from crew.model.formats.text.lexer import KEYWORDS, fold, quote
    from crew.model.formats.text.objectives import CREW, VERBS
    from crew.model.formats.text.tasks import TOKEN_WORDS

    reserved = {*KEYWORDS, *ENGLISH_SUITS, *VOID, *TOKEN_WORDS, *VERBS, *CREW}
    reserved |= {"a", "an", "and", "any", "hand", "must", "no", "or", "the"}
    reserved |= {"trick", "tricks", "lead", "leads", "than", "not", "never", "cannot"}
    if not deal.covers:
        reserved.add("jarvis")
    spellings = [fold(name).split() for name in deal.names]

    def is_plain(name: str, words: list[str]) -> bool:
        return (
            all(part.isalpha() for part in re.split(r"[ '-]", name))
            and 1 <= len(words) <= 4
            and unicodedata.is_normalized("NFKC", name)
            and reserved.isdisjoint(words)
            and sum("".join(other).startswith(words[0]) for other in spellings) == 1
        )

    pairs = zip(deal.names, spellings, strict=True)
    return [name if is_plain(name, words) else quote(name) for name, words in pairs]


def _heading(deal: Deal) -> Iterator[str]:
    if isinstance(deal.id, str) and not re.fullmatch(r"(?![0-9]+$)\w[\w.-]*", deal.id, re.ASCII):
        from crew.model.formats.text.lexer import quote

        yield f"id: {quote(deal.id)}"
    elif deal.id is not None:
        yield f"id: {deal.id}"
    if deal.edition != DEFAULT:
        yield f"game: {deal.game}"
    if deal.mission:
        yield f"mission: {deal.mission}"
    if deal.timed:
        yield "timed: yes"
    if deal.rules:
        yield f"rules: {', '.join(deal.rules)}"
    if deal.unseen:
        yield f"deck: {' '.join(cards_in(deal.deck))}"
    elif absent_cards(deal.deck):
        yield "deck: partial"
    elif deal.deck != ALL_CARDS and deal.deck != sum(deal.held):
        yield "deck: challenge"


def _hands(deal: Deal, names: list[str]) -> Iterator[str]:
    width = min(max(map(len, names)), 16) + 1
    stacked = {*deal.covers, *deal.covers.values()}
    for name, hand in zip(names, deal.hands, strict=True):
        columns = [f"{top}/{under}" for top, under in deal.covers.items() if top in hand]
        # After a draw, a card in the columns may be one that another hand was dealt.
        alone = [card for card in hand if card != UNKNOWN and not (columns and card in stacked)]
        cards = [*columns, *alone]
        if UNKNOWN in hand and not columns:
            cards.append(f"? ({len(hand)} cards)" if len(hand) > deal.tricks else "?")
        yield f"{name + ':':{width}} {' '.join(cards)}"
    for lack in deal.lacks:
        from crew.model.formats.text.objectives import write_cards

        after = "" if lack.after is None else f" after {lack.after} cards"
        yield f"lacks: {names[lack.seat]} {write_cards(lack.cards)}{after}"
    if "R4" not in deal.hands[deal.commander]:
        keyword = "leader" if deal.edition == DEFAULT else deal.edition.commander
        yield f"{keyword}: {names[deal.commander]}"


def task_line(task: Task, owner: str) -> str:
    mark = task.token or task.prediction
    return f"task: {task.name} {owner}" + ("" if mark is None else f" [{mark}]")


def _goals(deal: Deal, names: list[str]) -> Iterator[str]:
    lines = []
    for task in deal.tasks:
        owner = "?" if task.owner is None else names[task.owner]
        lines.append(task_line(task, owner))
    width = max(map(len, lines), default=0)
    for task, line in zip(deal.tasks, lines, strict=True):
        yield f"{line:{width}}  # {cards_by_id()[task.id].text}" if task.id else line
    if deal.tokens:
        yield f"tokens: {deal.tokens}"
    if deal.objectives:
        from crew.model.formats.text.objectives import write_objective

        yield from (f"objective: {write_objective(rule, names)}" for rule in deal.objectives)
    if deal.roles:
        yield f"roles: {', '.join(names[seat] for seat in deal.roles)}"
    if made := deal.setup.handover:
        yield f"handover: {deal.tasks[made.task].card} from {names[made.giver]}"
    elif deal.handover:
        yield "handover: open"
    if isinstance(deal.distress, Signal):
        yield f"distress: {deal.distress.direction} {' '.join(deal.distress.cards)}"
    elif deal.distress:
        yield "distress: open"


def _play(deal: Deal, names: list[str]) -> Iterator[str]:
    if deal.draws:
        yield f"draws: {' '.join(deal.draws)}"
    winners = {pile.trick: f" won by {names[pile.winner]}, in any order" for pile in deal.piles}
    for trick, start in enumerate(range(0, len(deal.played), deal.seats), 1):
        cards = " ".join(deal.played[start : start + deal.seats])
        yield f"played: {cards}{winners.get(trick, '')}"
    for shown in deal.communications:
        from crew.model.formats.text.play import needs_marks

        # Where a mark is due, the reader would fill it in.
        mark = shown.mark or ("unmarked" if needs_marks(deal) else "")
        card = f"{shown.card} {mark}".rstrip()
        yield f"communication: {names[shown.seat]} {card} before trick {shown.trick}"
