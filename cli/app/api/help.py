"""Advice from one hand, as help with the next tap."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple, replace
from typing import NamedTuple

from crew.cli.app.api.games import deal_of
from crew.cli.app.api.picking import picking_of
from crew.cli.app.api.taps import Button
from crew.cli.app.api.turns import drawing, show_event, turning_up
from crew.cli.app.api.views import SAMPLES, asked
from crew.cli.report import story
from crew.cli.report.advice import actions
from crew.cli.report.answers import report_of
from crew.cli.report.records import Charts, Headline, Said
from crew.model.cards import UNKNOWN, Card
from crew.model.deal import Deal
from crew.model.formats.json_writer import Json
from crew.model.hidden.knowledge import knowledge_of
from crew.model.language.message import say, together
from crew.model.missions.task_cards import lacks_prediction
from crew.model.picks import commander_chooses, open_duties, stated_owners
from crew.solver.advice.answers import Advice

ADVICE_SECONDS = 4
_CREW_CHOICES = (("tokens", "token_changes"), ("handover", "handovers"), ("distress", "signals"))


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
    return advised(deal, seat, game["terrain"])


def advised(deal: Deal, seat: int, terrain: int | None, *, showing: bool = True) -> Help | None:
    found = asked("advise", deal, ADVICE_SECONDS, seat=seat, samples=SAMPLES, terrain=terrain)
    found = _first_choice(found)
    if found.shows and not showing:
        at = bool(found.predictions)
        found = replace(found, show=None, shows=(), why=(*found.why[:at], *found.why[at + 1 :]))
    report = report_of(deal, found)
    if not report.charts:
        return None
    whose = say("door.help.for-dummy", dummy=deal.player(seat)) if seat == deal.jarvis else None
    headline = Headline(together(whose, *actions(found)), "plain")
    good = [found.play] if found.play else []
    return Help(headline, good, (), report.remarks, report.charts, list(_follow(deal, found)))


def _first_choice(found: Advice) -> Advice:
    """The page asks for the crew's choices one by one, and for nothing after them until then."""
    for one, all_ in _CREW_CHOICES:
        if prospects := getattr(found, all_):
            earlier = bool(found.predictions) and one == "distress"
            fields = {one: getattr(found, one), all_: prospects, "why": found.why[earlier:][:1]}
            return Advice(
                seat=found.seat, samples=found.samples, exact=found.exact, view=found.view, **fields
            )
    return found


def _advised(deal: Deal, game: Json) -> int | None:
    """The player's own seat, or the dummy's when they choose for it. None in another's pick."""
    me: int = game["me"]
    speaks = deal.jarvis is not None and me == deal.commander
    if deal.tokens_open and not deal.tokens:
        return me
    if commander_chooses(deal) and (me == deal.commander or not deal.special.silent):
        unseen = deal.face_down[:1] == [stated_owners(deal).index(None)]
        return None if unseen and deal.logbook_page.allocation == "distribution" else me
    if picking := picking_of(deal, game):
        return picking.seat if story.decider(deal, picking.seat).number == me else None
    if open_duties(deal) or not speaks or deal.distress is True:
        return me
    guessing = [task.owner for task in deal.tasks if lacks_prediction(task) and not deal.played]
    if deal.signal and not deal.begun:
        guessing += [seat for seat, card in enumerate(deal.signal.cards) if card == UNKNOWN]
    due = deal.jarvis in guessing or (me not in guessing and knowledge_of(deal).seat == deal.jarvis)
    return deal.jarvis if due and me not in guessing else me


def _follow(deal: Deal, found: Advice) -> Iterator[Button]:
    seat, agreed = found.seat, say("door.help.agreed")
    if found.token_changes:
        yield Button(agreed, ("tokens", found.tokens))
    if found.choose is not None:
        duty = 0 if deal.special.roles else stated_owners(deal).index(None)
        yield Button(
            say("door.help.do"), ("role" if deal.special.roles else "owner", duty, found.choose)
        )
    if found.take is not None:
        yield Button(say("door.help.take"), ("owner", found.take, seat))
    if found.role is not None:
        yield Button(say("door.help.take"), ("role", found.role, seat))
    if found.handovers:
        yield Button(agreed, ("handover", found.handover and astuple(found.handover)))
    if found.predict is not None:
        own = (n for n, t in enumerate(deal.tasks) if t.owner == seat and lacks_prediction(t))
        label = say("door.help.predict", count=found.predict)
        yield Button(label, ("predict", next(own), found.predict))
    if found.signals:
        passing = found.distress and (*astuple(found.distress), seat)
        yield Button(say("door.help.do") if deal.signal else agreed, ("signal", passing))
    if shown := found.show:
        yield Button(say("door.help.show", card=shown.card), ("add", show_event(shown)))
