"""How a house rule was broken."""

from crew.model.cards import ALL_CARDS, card_set
from crew.model.language.message import Message, say, together
from crew.model.losses.facts import Facts, seat_of
from crew.model.losses.task_cards import trick_count
from crew.model.missions.objectives import Between, Captured, Compare, Objective, Tricks
from crew.model.setup import HouseRule


def house_failure(facts: Facts, rule: HouseRule, broken: Objective) -> Message:
    if not facts.trick:
        return _from_the_start(facts, rule, broken)
    if isinstance(broken, Compare):
        return _comparison(facts, broken)
    assert isinstance(broken, Between)
    what, low, high, _ = broken
    if isinstance(what, Captured):
        return facts.captures(what, low, high)
    count, leads = facts.sheet.tally(what)[0], rule.count == "leads"
    cards, event = (what.led, facts.led) if leads else (what.winning, facts.won_with)
    if high and rule.seat is not None and what == Tricks(1 << seat_of(what)):
        return trick_count(facts, seat_of(what), high)
    if count > high:
        return together(event(cards), say("lost.rule.too-many", count=count) if high else None)
    to_come = (what.among >> facts.trick & (1 << facts.left) - 1).bit_count()
    if count + to_come < low and rule.tricks and low == what.among.bit_count():
        return event(ALL_CARDS)
    who = say("name.crew") if rule.seat is None else facts.player(seat_of(what))
    short = say("lost.rule.short", who=who, count=count, needed=low)
    if count + to_come < low:
        return together(short, say("lost.rule.tricks-left", count=to_come))
    if count + len(rest := facts.unplayed(cards)) < low:
        return together(short, say("lost.rule.cards-left", cards=rest))
    held = facts.unplayed(cards & facts.sheet.held_by(1 << seat_of(what)))
    return together(short, say("lost.rule.cards-held", who=who, cards=held))


def _from_the_start(facts: Facts, rule: HouseRule, broken: Objective) -> Message:
    assert isinstance(broken, Between | Compare)
    what, cards = broken[0], card_set(rule.cards)
    if isinstance(what, Captured):
        what = Captured(what.seat, cards)  # with those that are not dealt
    elif rule.tricks and (count := what.among.bit_count()) < rule.at_least:
        return say("lost.rule.few-tricks", count=count)
    return facts.from_the_start(what, rule.at_least)


def _comparison(facts: Facts, broken: Compare) -> Message:
    (count, gain), (other, _) = facts.sheet.tally(broken.more), facts.sheet.tally(broken.less)
    player, rival = facts.player(seat_of(broken.more)), facts.player(seat_of(broken.less))
    score = say(
        "lost.rule.score" if facts.left else "lost.rule.final-score",
        player=player,
        count=count,
        rival=rival,
        other=other,
    )
    return together(score, say("lost.rule.gain", player=player, count=gain) if facts.left else None)
