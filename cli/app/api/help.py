"""Help with the next tap: advice from one hand, a hint from all of them, and puzzles."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

import crew
from crew.cli.app.api.games import deal_of, game_of
from crew.cli.app.api.picking import picking_of
from crew.cli.app.api.taps import Button
from crew.cli.app.api.turns import drawing, show_event, turning_up
from crew.cli.app.api.views import FIRST_SECONDS, MOST_SECONDS, SAMPLES, asked
from crew.cli.report import story
from crew.cli.report.advice import actions
from crew.cli.report.answers import report_of
from crew.cli.report.records import Charts, Headline, Said
from crew.model.cards import Card
from crew.model.deal import Deal
from crew.model.dealing import random_deal
from crew.model.errors import DealError
from crew.model.formats.json_writer import Json
from crew.model.hidden.knowledge import knowledge_of
from crew.model.language.message import say, together
from crew.model.missions.editions import GameName
from crew.model.missions.task_cards import lacks_prediction
from crew.model.picks import open_duties
from crew.model.referee.setup import with_setup
from crew.solver.advice.answers import Advice
from crew.solver.clock import Clock

ADVICE_SECONDS = 4
HOME_MADE_TASKS = 4  # of a puzzle without a mission


class Help(NamedTuple):
    """`follow` are the taps that do as it says, apart from playing a card."""

    headline: Headline
    good: Sequence[Card] = ()
    bad: Sequence[Card] = ()
    remarks: Sequence[Said] = ()
    charts: Charts | None = None
    follow: Sequence[Button] = ()


def advice(game: Json) -> Help | None:
    """None if the player has nothing to decide."""
    deal, me = deal_of(game), game["me"]
    if (seat := _advised(deal, game)) is None:
        return None
    if any(menu.due for menu in drawing(deal, me)):
        return Help(Headline(say("door.help.draw"), "plain"))
    if seat == deal.jarvis and deal.played and any(turning_up(knowledge_of(deal))):
        return Help(Headline(say("door.help.turn-up", dummy=deal.player(seat)), "plain"))
    found = asked(
        "advise", deal, ADVICE_SECONDS, seat=seat, samples=SAMPLES, terrain=game["terrain"]
    )
    report = report_of(deal, found)
    if not report.charts:
        return None
    whose = say("door.help.for-dummy", dummy=deal.player(seat)) if seat == deal.jarvis else None
    headline = Headline(together(whose, *actions(found)), "plain")
    good = [found.play] if found.play else []
    return Help(headline, good, (), report.remarks, report.charts, list(_follow(deal, found)))


def _advised(deal: Deal, game: Json) -> int | None:
    """The player's own seat, or the dummy's when they choose for it. None in another's pick."""
    me: int = game["me"]
    if picking := picking_of(deal, game):
        return picking.seat if story.decider(deal, picking.seat).number == me else None
    if open_duties(deal) or deal.jarvis is None or me != deal.commander:
        return me
    guessing = [task.owner for task in deal.tasks if lacks_prediction(task) and not deal.played]
    due = deal.jarvis in guessing or knowledge_of(deal).seat == deal.jarvis
    return deal.jarvis if due and me not in guessing else me


def _follow(deal: Deal, found: Advice) -> Iterator[Button]:
    seat = found.seat
    if found.take is not None:
        yield Button(say("door.help.take"), ("owner", found.take, seat))
    if found.role is not None:
        yield Button(say("door.help.take"), ("role", found.role, seat))
    if found.predict is not None:
        own = (n for n, t in enumerate(deal.tasks) if t.owner == seat and lacks_prediction(t))
        label = say("door.help.predict", count=found.predict)
        yield Button(label, ("predict", next(own), found.predict))
    if shown := found.show:
        yield Button(say("door.help.show", card=shown.card), ("add", show_event(shown)))


def hint(game: Json) -> Help:
    deal = deal_of(game)
    found = asked("moves", deal)
    report, follow = report_of(deal, found), []
    headline = report.headline
    if found.verdict == "unwinnable":
        blunder = crew.review(deal, time_limit=5 * FIRST_SECONDS, explain=False).blunder
        if blunder:
            headline = Headline(say("door.help.lost-since", card=blunder.card), "bad")
            label = say("door.help.rewind", card=blunder.card)
            follow.append(Button(label, ("rewind", blunder.index)))
    return Help(headline, found.winning, found.losing, report.remarks, None, follow)


def puzzle(box: GameName, mission: int | None, players: int, challenge: bool, seed: int) -> Json:
    """A deal with a set-up that allows a win."""
    clock, tasks = Clock(MOST_SECONDS), None if mission else HOME_MADE_TASKS
    for number in count():
        deal = random_deal(
            game=box,
            mission=mission,
            tasks=tasks,
            players=players,
            challenge=challenge,
            seed=seed,
            number=number,
        )
        if setup := asked("solve", deal, FIRST_SECONDS).setup:
            return game_of(replace(with_setup(deal, replace(setup, draws=())), id=None), "puzzle")
        if not clock.left:
            break
    raise DealError(say("door.help.no-puzzle"))
