"""A house rule as the sentence of an `objective:` line."""

from collections.abc import Sequence

from crew.model import terms
from crew.model.cards import RANK, SUIT, Card, card_set, cards_in
from crew.model.language.message import Argument, Message, Verbatim, say
from crew.model.missions.editions import DEFAULT
from crew.model.setup import HouseRule, Player

_MARGINS = {(0, 0): "level", (0, None): "not-behind", (1, None): "ahead"}


def named_cards(cards: Sequence[Card]) -> list[Argument]:
    """Whole suits and whole ranks by name, and the other cards one by one."""
    groups = {bits: DEFAULT.suit(suit) for suit, bits in SUIT.items()}
    groups[SUIT["R"]] = say("write.rockets")
    groups |= {bits: say("write.rank", rank=rank) for rank, bits in RANK.items()}
    found: list[Argument] = []
    wanted, named = card_set(cards), 0
    for bits, name in groups.items():
        if bits & wanted == bits and bits & ~named:
            found.append(name)
            named |= bits
    return [*found, *cards_in(wanted & ~named)]


def written_rule(rule: HouseRule, names: Sequence[Verbatim]) -> Message:
    def named(player: Player | None) -> Argument:
        if isinstance(player, int):
            return names[player]
        return say("name.somebody" if player else "name.crew")

    def counted(count: int) -> Message:
        # A separator would not be read back.
        return say("write.count", count=Verbatim(str(count)), of=rule.count)

    who, verb = named(rule.seat), say("write.verb", count=rule.count)
    low, high, cards = rule.at_least, rule.at_most, named_cards(rule.cards)
    tricks = [say("write.trick", number=abs(each), back=each < 0) for each in rule.tricks]
    scope = say("write.scope", cards=cards, tricks=tricks)
    between = say("amount.between", low=Verbatim(str(low)), things=counted(high or 0))
    amount = between if high and high > low > 0 else terms.amount(low, high, counted)
    if rule.than is not None:
        margin = _MARGINS.get((low, high)) or (amount if low else between)
        score = say("write.score", count=rule.count, cards=cards, scope=scope)
        rival = named(rule.than)
        return say("write.compared", who=who, verb=verb, margin=margin, score=score, rival=rival)
    if rule.count == "cards":
        return say(
            "write.cards", who=who, verb=verb, amount=0 if high == 0 else amount, cards=cards
        )
    if tricks and (low, high) == (len(tricks), None):
        using = say("write.scope", cards=cards, tricks=())
        return say("write.these-tricks", who=who, verb=verb, tricks=tricks, scope=using)
    amount = 0 if high == 0 else 1 if (low, high) == (1, None) else amount
    most = low if high is None else high
    return say("write.tricks", who=who, verb=verb, amount=amount, most=most, scope=scope)
