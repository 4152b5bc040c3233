"""Deals in the text format, in any language. Reading the text back gives an equal deal."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache

from crew.model.cards import ALL_CARDS, UNKNOWN, cards_in
from crew.model.deal import Deal, expect_any_deal
from crew.model.formats.checks import absent_cards
from crew.model.formats.house_rule_writer import named_cards, written_rule
from crew.model.language.message import Argument, Message, Verbatim, say
from crew.model.language.render import ENGLISH, Language, spoken
from crew.model.missions.editions import DEFAULT
from crew.model.missions.task_cards import task_words
from crew.model.setup import Signal, Task
from crew.model.translating import with_lang


@with_lang
def to_text(deal: Deal, /, *, lang: str | None = None) -> str:
    """The deal as `crew deal` prints it, which `parse` reads back unchanged."""
    names = list(map(Verbatim, _names(expect_any_deal(deal))))
    lines = [*_heading(deal), *_hands(deal, names), *_goals(deal, names), *_play(deal, names)]
    return "".join(f"{spoken().text(line)}\n" for line in lines)


def _names(deal: Deal) -> list[str]:
    """The names, in quotes wherever a reader could take one for something else."""
    if not deal.names:
        return [spoken().text(deal.player(seat).name) for seat in range(deal.seats)]
    # Imported here, so that `import crew` does not compile the grammar's patterns.
    from crew.model.formats.text.languages import meanings
    from crew.model.formats.text.lexer import fold, quote, split
    from crew.model.formats.text.players import JARVIS

    reserved = _reserved(spoken().code) | set(() if deal.covers else JARVIS)
    spellings = [fold(name).split() for name in deal.names]

    def is_plain(name: str, words: list[str]) -> bool:
        return (
            all(part.isalpha() for part in re.split(r"[ '-]", name))
            and 1 <= len(words) <= 4
            and unicodedata.is_normalized("NFKC", name)
            and reserved.isdisjoint(words)
            and not any(map(meanings, (split(name), *zip(split(name)))))
            and sum("".join(other).startswith(words[0]) for other in spellings) == 1
        )

    pairs = zip(deal.names, spellings, strict=True)
    return [name if is_plain(name, words) else quote(name) for name, words in pairs]


@cache
def _reserved(code: str) -> set[str]:
    from crew.model.formats.text.cards import ENGLISH_SUITS, VOID
    from crew.model.formats.text.lexer import KEYWORDS, fold
    from crew.model.formats.text.objectives import CREW, VERBS
    from crew.model.formats.text.tasks import TOKEN_WORDS

    words = {*KEYWORDS, *ENGLISH_SUITS, *VOID, *TOKEN_WORDS, *VERBS, *CREW}
    words |= {"a", "an", "and", "any", "hand", "must", "no", "or", "the"}
    words |= {"trick", "tricks", "lead", "leads", "than", "not", "never", "cannot"}
    if code == ENGLISH.code:
        return words
    # A particle may follow a name, so any start of a word that is written could pass for one.
    parts = ("write.", "amount.", "suit.", "list.", "name.")
    written = (str(e) for key, e in Language(code).entries.items() if key.startswith(parts))
    own = re.findall(r"\w+", fold(" ".join(written)))
    return words | {word[:end] for word in own for end in range(len(word) + 1)}


def _heading(deal: Deal) -> Iterator[Argument]:
    if isinstance(deal.id, str) and not re.fullmatch(r"(?![0-9]+$)\w[\w.-]*", deal.id, re.ASCII):
        from crew.model.formats.text.lexer import quote

        yield say("write.id", id=Verbatim(quote(deal.id)))
    elif deal.id is not None:
        yield say("write.id", id=Verbatim(str(deal.id)))
    # This keyword also tells a reader that `Spieler 1` is no name.
    if deal.edition != DEFAULT or spoken().code != ENGLISH.code:
        yield say("write.game", game=deal.game)
    if deal.mission:
        yield say("write.mission", number=deal.mission)
    if deal.timed:
        yield say("write.timed")
    if deal.rules:
        yield say("write.rules", names=map(Verbatim, deal.rules))
    if deal.unseen:
        yield say("write.deck", deck=cards_in(deal.deck))
    elif absent_cards(deal.deck):
        yield say("write.deck", deck="partial")
    elif deal.deck != ALL_CARDS and deal.deck != sum(deal.held):
        yield say("write.deck", deck="challenge")


def _columns(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)


def _padded(text: str, width: int) -> str:
    return text + " " * (width - _columns(text))


def _hands(deal: Deal, names: Sequence[Verbatim]) -> Iterator[Argument]:
    width = min(max(_columns(name.text) for name in names), 16) + 1
    stacked = {*deal.covers, *deal.covers.values()}
    for name, hand in zip(names, deal.hands, strict=True):
        columns = [f"{top}/{under}" for top, under in deal.covers.items() if top in hand]
        # After a draw, a card in the columns may be one that another hand was dealt.
        alone = [card for card in hand if card != UNKNOWN and not (columns and card in stacked)]
        cards = [*columns, *alone]
        if UNKNOWN in hand and not columns:
            long = len(hand) > deal.tricks
            cards.append(spoken().text(say("write.size", count=len(hand))) if long else UNKNOWN)
        yield Verbatim(f"{_padded(name.text + ':', width)} {' '.join(cards)}")
    for lack in deal.lacks:
        after = [] if lack.after is None else [lack.after]
        yield say(
            "write.lacks", player=names[lack.seat], cards=named_cards(lack.cards), after=after
        )
    if "R4" not in deal.hands[deal.commander]:
        yield say("write.leader", game=deal.game, player=names[deal.commander])


def task_line(task: Task, owner: Argument, guess: Verbatim | None = None) -> Message:
    """`guess` stands in for a prediction."""
    mark = guess or task.token or task.prediction
    marks = [] if mark is None else [guess or Verbatim(str(mark))]
    return say("write.task", task=Verbatim(task.name), owner=owner, mark=marks)


def _goals(deal: Deal, names: Sequence[Verbatim]) -> Iterator[Argument]:
    owners = (Verbatim(UNKNOWN) if task.owner is None else names[task.owner] for task in deal.tasks)
    lines = [spoken().text(each) for each in map(task_line, deal.tasks, owners)]
    width = max(map(_columns, lines), default=0)
    for task, line in zip(deal.tasks, lines, strict=True):
        words = task.id and spoken().text(task_words(task.id))
        yield Verbatim(f"{_padded(line, width)}  # {words}" if words else line)
    if deal.tokens:
        yield say("write.tokens", change=deal.tokens)
    for rule in deal.objectives:
        yield say("write.objective", rule=written_rule(rule, names))
    if deal.roles:
        yield say("write.roles", players=(names[seat] for seat in deal.roles))
    if made := deal.setup.handover:
        yield say("write.handover", card=deal.tasks[made.task].name, giver=names[made.giver])
    elif deal.handover:
        yield say("write.handover-open")
    if isinstance(signal := deal.distress, Signal):
        yield say("write.distress", direction=signal.direction, cards=signal.cards)
    elif signal:
        yield say("write.distress-open")


def _play(deal: Deal, names: Sequence[Verbatim]) -> Iterator[Argument]:
    if deal.draws:
        yield say("write.draws", cards=deal.draws)
    winners = {pile.trick: [names[pile.winner]] for pile in deal.piles}
    for trick, start in enumerate(range(0, len(deal.played), deal.seats), 1):
        cards = deal.played[start : start + deal.seats]
        yield say("write.played", cards=cards, winner=winners.get(trick, ()))
    for shown in deal.communications:
        from crew.model.formats.text.play import needs_marks

        # Where a mark is due, the reader would fill it in.
        mark = shown.mark or ("unmarked" if needs_marks(deal) else "")
        player = names[shown.seat]
        yield say("write.shown", player=player, card=shown.card, mark=mark, trick=shown.trick)
