"""Help with the next tap: advice from one hand, a hint from all of them, and puzzles."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

import crew
from crew.cli.app.api.choices import Button
from crew.cli.app.api.games import deal_of, game_of
from crew.cli.app.api.turns import turning_up
from crew.cli.app.api.views import FIRST_SECONDS, MOST_SECONDS, SAMPLES, asked
from crew.cli.report.advice import actions
from crew.cli.report.answers import report_of
from crew.cli.report.records import Charts, Headline, Said
from crew.model.cards import DECK, Card
from crew.model.dealing import random_deal
from crew.model.errors import DealError
from crew.model.formats.json_writer import Json
from crew.model.hidden.knowledge import knowledge_of
from crew.model.language.message import say, together
from crew.model.missions.editions import edition_of
from crew.model.missions.task_cards import lacks_prediction
from crew.model.referee.setup import with_setup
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
    deal, seat = deal_of(game), game["me"]
    fits = knowledge_of(deal) if seat == deal.commander and not deal.open_choices() else None
    if fits and fits.seat == deal.jarvis:
        seat = deal.jarvis
        if any(turning_up(fits)):
            return Help(Headline(say("door.help.turn-up", dummy=deal.player(seat)), "plain"))
    found = asked(
        "advise", deal, ADVICE_SECONDS, seat=seat, samples=SAMPLES, terrain=game["terrain"]
    )
    report = report_of(deal, found)
    if not report.charts:
        return None
    follow = []
    if found.take is not None:
        follow.append(Button(say("door.help.take"), ("owner", found.take, seat)))
    if found.role is not None:
        follow.append(Button(say("door.help.take"), ("role", found.role, seat)))
    if found.predict is not None:
        own = (
            n for n, task in enumerate(deal.tasks) if task.owner == seat and lacks_prediction(task)
        )
        label = say("door.help.predict", count=found.predict)
        follow.append(Button(label, ("predict", next(own), found.predict)))
    if shown := found.show:
        label = say("door.help.show", card=shown.card)
        follow.append(Button(label, ("show", seat, shown.card, shown.mark)))
    good = [found.play] if found.play else []
    whose = say("door.help.for-dummy", dummy=deal.player(seat)) if seat == deal.jarvis else None
    headline = Headline(together(*actions(found), whose), "plain")
    return Help(headline, good, (), report.remarks, report.charts, follow)


def hint(game: Json, trial: bool = False) -> Help:
    deal = deal_of(game, trial=trial)
    found = asked("moves", deal)
    report, follow = report_of(deal, found), []
    if found.verdict == "unwinnable":
        blunder = crew.review(deal, time_limit=5 * FIRST_SECONDS, explain=False).blunder
        if blunder:
            label = say("door.help.rewind", card=blunder.card)
            follow.append(Button(label, ("rewind", blunder.index)))
    return Help(report.headline, found.winning, found.losing, report.remarks, None, follow)


def puzzle(game: Json, seed: int) -> Json:
    """A deal of the game's mission and players, with a set-up that allows a win."""
    blank, clock = game["deal"], Clock(MOST_SECONDS)
    for number in count():
        deal = random_deal(
            game=edition_of(blank["game"]).name,
            mission=blank["mission"],
            tasks=None if blank["mission"] else HOME_MADE_TASKS,
            players=len(blank["hands"]) - (game["dummy"] is not None),
            challenge=len(blank["deck"]) < len(DECK),
            seed=seed,
            number=number,
        )
        if setup := asked("solve", deal, FIRST_SECONDS).setup:
            deal = with_setup(deal, replace(setup, draws=()))
            return game_of(replace(deal, names=tuple(blank["names"]), id=None), "puzzle")
        if not clock.left:
            break
    raise DealError(say("door.help.no-puzzle"))
