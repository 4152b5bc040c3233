"""The deal as it lies on the table: the hands, and what the mission asks."""

from rich.console import Group, RenderableType
from rich.text import Text

from crew.cli.views.page import WideOrNarrow, cards, described, grid, name, plain, prose, section
from crew.model.cards import SUITS
from crew.model.deal import Deal
from crew.model.missions.plan import demands_of
from crew.model.sentences import as_sentence, task_text, task_words
from crew.model.setup import READINGS
from crew.model.words import demand_words


def hands_view(deal: Deal) -> RenderableType:
    """The hands as dealt, with a column for each suit if there is room."""
    suits = [suit for suit in SUITS if any(c[0] == suit for hand in deal.hands for c in hand)]
    by_suit = grid(
        [name(deal, seat), *(cards(card for card in hand if card[0] == suit) for suit in suits)]
        for seat, hand in enumerate(deal.hands)
    )
    wrapped = grid([name(deal, seat), cards(hand)] for seat, hand in enumerate(deal.hands))
    hands = section("Hands", WideOrNarrow(by_suit, wrapped))
    return hands if deal.jarvis is None else Group(hands, _columns(deal, deal.jarvis))


def _columns(deal: Deal, jarvis: int) -> RenderableType:
    covered = set(deal.covers.values())
    tops = [card for card in deal.hands[jarvis] if card not in covered]
    rows = [
        [plain("face up", "dim"), cards(tops)],
        [plain("under it", "dim"), cards(deal.covers.get(card, "--") for card in tops)],
    ]
    return section(f"{deal.name(jarvis)}'s columns", grid(rows))


def tasks_view(deal: Deal) -> RenderableType:
    """The tasks as stated, for a deal that has no set-up to show."""
    if not deal.tasks:
        return Group()
    rows = [
        [prose(task_words(t)), plain("open", "dim") if t.owner is None else name(deal, t.owner)]
        for t in deal.tasks
    ]
    if deal.game != "deep-sea":
        return section("Tasks", grid(rows))
    texts = (prose(task_text(task)) for task in deal.tasks)
    return section("Tasks", described(zip(rows, texts, strict=True)))


def rules_view(deal: Deal) -> RenderableType:
    """The special rule, house rules and other readings that are in force, if any."""
    demands = (d for d in demands_of(deal) if d.kind in ("special", "objective"))
    rules = [sentence_about(deal, demand_words(deal, demand)) for demand in demands]
    rules += [plain(f"{rule}: {READINGS[rule]}.") for rule in deal.rules]
    return section("Rules", *rules) if rules else Group()


def sentence_about(deal: Deal, clause: str) -> Text:
    return prose(as_sentence(deal, clause))
