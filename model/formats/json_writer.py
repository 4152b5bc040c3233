"""Deals and answers as plain dictionaries, ready for `json.dumps`."""

from functools import singledispatch
from typing import Any, TypeAlias

from crew.model.answers import Fillings, Odds, Result, Ruling
from crew.model.cards import ALL_CARDS, cards_in
from crew.model.deal import Deal
from crew.model.missions.editions import DEFAULT
from crew.model.missions.task_cards import TaskCard
from crew.model.setup import Communication, Handover, HouseRule, Lack, Setup, Signal, Task

Json: TypeAlias = dict[str, Any]


@singledispatch
def json_form(value: object) -> Json:
    """A module that defines an answer adds its JSON form with `@json_form.register`."""
    raise TypeError(f"{type(value).__name__} has no JSON form")


def to_json(value: object, /) -> Json:
    """A deal, a set-up or an answer as the dictionary that `--json` prints."""
    return json_form(value)


def deck_to_json(deal: Deal) -> Json:
    """What a printed answer opens with, if it is about fewer cards than the game has."""
    return {} if deal.deck == ALL_CARDS else {"deck_size": deal.deck.bit_count()}


@json_form.register
def deal_to_json(deal: Deal) -> Json:
    """Fields at their default are left out."""
    signal, handover = deal.distress, deal.handover
    fields = {
        "id": deal.id,
        "game": None if deal.edition == DEFAULT else deal.game,
        "mission": deal.mission,
        "timed": deal.timed or None,
        "names": list(deal.names) or None,
        "deck": cards_in(deal.deck) if deal.unseen else None,
        "hands": [list(hand) for hand in deal.hands],
        "covers": dict(deal.covers) or None,
        "lacks": [_lack(lack) for lack in deal.lacks] or None,
        "leader": None if "R4" in deal.hands[deal.commander] else deal.commander,
        "tasks": [task_to_json(task) for task in deal.tasks],
        "tokens": deal.tokens,
        "objectives": [_objective(rule) for rule in deal.objectives] or None,
        "roles": list(deal.roles) or None,
        "distress": _signal(signal) if isinstance(signal, Signal) else signal or None,
        "handover": _handover(handover) if isinstance(handover, Handover) else handover or None,
        "draws": list(deal.draws) or None,
        "rules": list(deal.rules) or None,
        "played": _played(deal) or None,
        "communications": [_communication(shown) for shown in deal.communications] or None,
    }
    return {key: value for key, value in fields.items() if value is not None}


@json_form.register
def result_to_json(result: Result) -> Json:
    fields: Json = {} if result.id is None else {"id": result.id}
    fields["verdict"] = result.verdict
    fields["engine"] = result.engine
    fields["seconds"] = round(result.seconds, 6)
    if result.setup is not None:
        fields["setup"] = setup_to_json(result.setup)
    if result.line is not None:
        fields["line"] = [list(trick) for trick in result.line]
    if result.depends_on_draw:
        fields["depends_on_draw"] = True
    if odds := result.draw_odds:
        fields["draw_odds"] = {"won": odds.won, "sampled": odds.sampled, "share": odds.share}
    if result.odds:
        fields["odds"] = odds_to_json(result.odds)
    if result.redeal:
        fields["redeal"] = list(result.redeal)
    if result.shortest is not None:
        fields["shortest"] = result.shortest
    if result.rescue:
        fields["winnable_with_handover"] = True
    if result.only_way:
        fields["only_way"] = list(result.only_way)
    if result.argument:
        fields["argument"] = list(result.argument)
    return fields | wins_if_to_json(result.wins_if) if result.wins_if else fields


def wins_if_to_json(fillings: Fillings) -> Json:
    """The field, or nothing."""
    return {"wins_if": [list(map(task_to_json, tasks)) for tasks in fillings]} if fillings else {}


def odds_to_json(odds: Odds) -> Json:
    return {
        "won": odds.won,
        "sampled": odds.sampled,
        "share": odds.share,
        "exact": odds.exact,
        "undecided": odds.undecided,
        # Many readers refuse a whole number that a float cannot hold.
        "completions": odds.completions if odds.completions < 2**53 else float(odds.completions),
    }


@json_form.register
def setup_to_json(setup: Setup) -> Json:
    fields: Json = {
        "tasks": [task_to_json(task) for task in setup.tasks],
        "roles": list(setup.roles),
        "distress": _signal(setup.distress) if setup.distress else None,
    }
    if setup.draws:
        fields["draws"] = list(setup.draws)
    if setup.handover:
        fields["handover"] = _handover(setup.handover)
    return fields


@json_form.register
def ruling_to_json(ruling: Ruling) -> Json:
    return {
        "status": ruling.status,
        "trick": ruling.trick,
        "reason": ruling.reason,
        "code": ruling.code,
        "seat": ruling.seat,
        "legal": list(ruling.legal),
        "tasks": [{"state": task.state, "trick": task.trick} for task in ruling.tasks],
        "communications": [_communication(shown) for shown in ruling.communications],
        "warnings": list(ruling.warnings),
    }


@json_form.register
def task_card_to_json(card: TaskCard) -> Json:
    return {
        "id": card.id,
        "text": card.text,
        "difficulty": {str(seats): points for seats, points in card.difficulty.items()},
        "not_captain": card.not_captain,
    }


def task_to_json(task: Task) -> Json:
    if task.id:
        guess = {} if task.prediction is None else {"prediction": task.prediction}
        return {"id": task.id, "owner": task.owner, **guess}
    return {"card": task.card, "owner": task.owner, "token": task.token}


def _played(deal: Deal) -> list[str | Json]:
    played: list[str | Json] = list(deal.played)
    for pile in reversed(deal.piles):
        trick = slice((pile.trick - 1) * deal.seats, pile.trick * deal.seats)
        played[trick] = [{"cards": played[trick], "winner": pile.winner}]
    return played


def _signal(signal: Signal) -> Json:
    return {"direction": signal.direction, "cards": list(signal.cards)}


def _handover(made: Handover) -> Json:
    return {"task": made.task, "from": made.giver}


def _lack(lack: Lack) -> Json:
    return {"seat": lack.seat, "cards": list(lack.cards), "after": lack.after}


def _communication(shown: Communication) -> Json:
    return {"seat": shown.seat, "card": shown.card, "mark": shown.mark, "trick": shown.trick}


def _objective(rule: HouseRule) -> Json:
    return {
        "count": rule.count,
        "seat": rule.seat,
        "cards": list(rule.cards),
        "tricks": list(rule.tricks),
        "at_least": rule.at_least,
        "at_most": rule.at_most,
        **({} if rule.than is None else {"than": rule.than}),
    }
