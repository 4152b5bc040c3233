"""With all hands open: a composed puzzle, hints in steps, and the reason for a wrong card."""

from dataclasses import replace

import crew
from crew.cli.app.api.games import deal_of, game_of
from crew.cli.app.api.help import Help
from crew.cli.app.api.taps import Button
from crew.cli.app.api.views import FIRST_SECONDS, asked
from crew.cli.report.answers import report_of
from crew.cli.report.records import Headline
from crew.model.deal import Deal
from crew.model.errors import DealError
from crew.model.formats.json_writer import Json
from crew.model.game import Game
from crew.model.language.message import Message, say, together
from crew.model.missions.editions import GameName
from crew.solver.analysis.answers import Moves
from crew.solver.analysis.blunder import explain_blunder
from crew.solver.analysis.ideas import idea
from crew.solver.analysis.puzzles import Grade
from crew.solver.clock import Clock

IDEA, SUIT, CARDS = 1, 2, 3  # the steps of a hint


def puzzle(grade: Grade, seed: int, box: GameName | None) -> Json:
    if not (deal := crew.random_puzzle(grade, seed=seed, game=box)):
        raise DealError(say("door.help.no-puzzle"))
    return game_of(deal, "puzzle")


def hint(game: Json, step: int = CARDS) -> Help | None:
    """At step 0 it says only that the mission is lost, if so."""
    deal = deal_of(game)
    found = asked("moves" if step else "solve", deal)
    if found.verdict == "unwinnable":
        return _lost(deal) or Help(report_of(deal, found).headline)
    if not step:
        return None
    if step >= CARDS or found.unknown or not found.winning:
        report = report_of(deal, found)
        return Help(report.headline, found.winning, found.losing, report.remarks)
    suits = map(deal.edition.suit, dict.fromkeys(card[0] for card in found.winning))
    where = say("door.help.suits", suits=suits) if step == SUIT and found.losing else None
    return Help(Headline(together(_idea(deal, found), where), "plain"))


def key(game: Json, start: int) -> Help:
    """Of a puzzle that is solved, and began after so many cards."""
    whole = deal_of(game)
    found, card = asked("moves", deal := whole.before(start)), whole.played[start]
    others = [other for other in found.winning if other != card]
    trick, player = start // deal.seats + 1, deal.player(found.seat)
    said = say("door.help.key", card=card, player=player, trick=trick, others=others)
    return Help(Headline(together(said, say("door.help.idea", idea=_idea(deal, found))), "plain"))


def _idea(deal: Deal, found: Moves) -> Message:
    return idea(Game(deal).position, found.winning, found.losing)


def _lost(deal: Deal) -> Help | None:
    clock = Clock(5 * FIRST_SECONDS)
    if not (blunder := crew.review(deal, time_limit=clock.left, explain=False).blunder):
        return None
    before = replace(deal.before(blunder.index), communications=())
    first, rest = explain_blunder(before, blunder, clock)
    back = Button(say("door.help.rewind", card=blunder.card), ("rewind", blunder.index))
    headline = Headline(say("door.help.lost-since", card=blunder.card), "bad")
    return Help(headline, remarks=[*first, *rest], follow=[back])
