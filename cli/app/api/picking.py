"""Whose pick it is, in a draft that is entered as it goes."""

from typing import NamedTuple

from crew.cli.app.api.taps import Button
from crew.cli.report import story
from crew.model.deal import Deal
from crew.model.formats.json_writer import Json
from crew.model.language.message import Message, say
from crew.model.picks import open_duties, pickers, takes_turns


class Picking(NamedTuple):
    """`passing` is the tap for a pass, if `seat` may."""

    seat: int
    prompt: Message
    passing: Button | None


def picking_of(deal: Deal, game: Json) -> Picking | None:
    """A deal states only the picks, so the page keeps the `passers`."""
    if not (open_duties(deal) and takes_turns(deal)):
        return None
    able = pickers(deal)
    seat, *later = [seat for seat in able if seat not in game.get("passers", ())] or able[-1:]
    player = deal.player(seat)
    prompt = say("door.set-up.picks", player=player)
    if seat == deal.jarvis:
        prompt = say("door.set-up.picks-for", player=story.decider(deal, seat), dummy=player)
    passing = Button(say("door.set-up.passes", player=player), ("pass", seat))
    return Picking(seat, prompt, passing if later else None)
