"""A game with one hand, among advisers. The page keeps only its seed and the choices so far."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import crew
from crew.cli.app.api.games import GameJson, game_of
from crew.cli.app.api.help import Help, advised
from crew.cli.app.api.taps import Button, Menu
from crew.cli.report import lines, story
from crew.cli.report.opening import opening, ruling_headline
from crew.cli.report.records import Crew, Frame, Headline, Play, Said
from crew.model.cards import UNKNOWN
from crew.model.errors import DealError
from crew.model.formats.json_writer import Json
from crew.model.hidden.knowledge import knowledge_of
from crew.model.hidden.ruling import shared_ruling
from crew.model.hidden.view import view_of
from crew.model.language.message import Message, say, together
from crew.model.missions.task_cards import task_name
from crew.model.referee.communication import showable
from crew.model.setup import Signal
from crew.solver.advice import names
from crew.solver.advice.bots import Bot
from crew.solver.advice.sitting import Sitting, Turn
from crew.solver.advice.talk import talk_of

ME = 0
PARTNER = Bot(samples=16)  # few, since the player waits for each


class Seat(NamedTuple):
    """`line` has only its last frame. A tap on one of the `cards` makes those choices.

    Once it is over, there is an `ending`, and the `game` with every hand.
    """

    crew: Crew
    line: Play
    out: Sequence[Sequence[str]]  # for each hand that is not known, the suits that it is out of
    news: Sequence[Said] = ()
    seat: int | None = None
    prompt: Message | None = None
    own: bool = False  # the turn is the player's
    cards: Sequence[Button] = ()  # each has its card as its label
    menus: Sequence[Menu] = ()
    signs: Sequence[Button] = ()  # the cards that may be shown
    ending: Headline | None = None
    game: GameJson | None = None


def _sat(game: Json) -> tuple[Sitting, list[Message]]:
    """After the game's choices, and what the player has heard since their own last."""
    deal = crew.random_deal(
        game=game["box"],
        mission=game["mission"],
        players=game["players"],
        challenge=game["challenge"],
        seed=game["seed"],
    )
    sitting = Sitting(replace(deal, distress=True, id=None), game["seed"], host=ME)
    news: list[Message] = []
    for stage, stored in game["choices"]:
        choice = tuple(stored) if isinstance(stored, list) else stored
        if not (turn := sitting.turn) or turn.stage != stage or choice not in turn.choices:
            raise DealError(say("door.seat.broken"))
        if sitting.decider(turn.seat) == ME:
            news = []
        elif stage == "choose":  # the answers were to that question
            news = [_chosen(sitting, stored)]
        else:
            news += _heard(sitting, turn, choice)
        sitting.choose(choice)
    return sitting, news


def seat(game: Json) -> Seat:
    sitting, news = _sat(game)
    turn, whole = sitting.turn, sitting.now()
    view = view_of(whole, ME) if turn else whole
    fits = knowledge_of(view)
    ruling = shared_ruling(fits) if sitting.game else None
    line = lines.played(view, ruling)
    table = opening(view, Headline(say("app.name"), "plain"), ruling).crew
    out = [fits.out_of(each) for each in range(view.seats)]
    found = Seat(table, line._replace(frames=[_latest(line.frames)]), out)
    if not turn:
        assert ruling
        return found._replace(ending=ruling_headline(ruling), game=game_of(whole, "review"))
    news = [] if whole.played else [*news, *_before_play(sitting)]
    if sitting.decider(turn.seat) != ME:
        prompt = say("door.seat.waiting", player=whole.player(turn.seat))
        return found._replace(
            news=news, seat=turn.seat if turn.stage == "play" else None, prompt=prompt
        )
    return _own_turn(sitting, turn, found._replace(news=news, seat=turn.seat, own=True))


def _latest(frames: Sequence[Frame]) -> Frame:
    """A finished trick stays on the table until the next card, and all since is told with it."""
    last = frames[-1]
    since = [f for f in frames if f.fallen == last.fallen and (f.fallen or f.shown)] or [last]
    card, text = since[0], together(*(each.text for each in since))
    return last._replace(table=card.table, leader=card.leader, winner=card.winner, text=text)


def partner(game: Json) -> list[Any]:
    """The partners' next choices, up to one that the player gets to see."""
    sitting, made = _sat(game)[0], []
    while (turn := sitting.turn) and sitting.decider(turn.seat) != ME:
        sitting.choose(choice := PARTNER.choice(sitting, game["seed"]))
        made.append([turn.stage, choice])
        if turn.stage != "pass" and (turn.stage, choice) != ("show", None):
            break
    return made


def seat_hint(game: Json) -> Help:
    sitting = _sat(game)[0]
    deal, (seat, stage, _) = sitting.now(), sitting.due
    if stage == "take" and not deal.tasks and any(each is not None for each in sitting.owners):
        # No deal has one role of two.
        role = Bot().choice(sitting, game["seed"])
        said = (
            say("advice.pass") if role is None else say("advice.take", duty=names.duty(deal, role))
        )
        return Help(Headline(said, "plain"))
    if direction := stage == "pass" and sitting.direction:
        deal = replace(deal, distress=Signal(direction, (UNKNOWN,) * deal.seats))
    elif stage in ("signal", "handover"):
        deal = replace(deal, distress=stage == "signal", handover=stage == "handover")
    elif stage != "tokens" and deal.tokens_open:
        deal = replace(deal, tokens="unchanged")
    unfamiliar = deal.logbook_page.talk_limit == "unfamiliar-terrain"
    found = advised(deal, seat, sitting.terrain if unfamiliar else None, showing=stage == "show")
    assert found
    return found._replace(follow=())


def _tap(label: Message | str, *choices: tuple[str, Any]) -> Button:
    return Button(label, ("choose", [list(each) for each in choices]))


def _own_turn(sitting: Sitting, turn: Turn, found: Seat) -> Seat:
    deal, game, (seat, stage, choices) = sitting.deal, sitting.game, turn
    if not game:
        prompt = _question(sitting, turn)
        if stage == "pass":
            return found._replace(prompt=prompt, cards=[_tap(c, (stage, c)) for c in choices])
        return found._replace(prompt=prompt, menus=list(_menus(sitting, turn)))
    table, first = game.position, list[tuple[str, Any]]()
    if stage == "show":
        marks, marked = showable(table.hand(seat)), talk_of(deal, seat, sitting.terrain).marked
        signs = [
            _tap(say("advice.label.shown", card=card, mark=mark if marked else ""), (stage, card))
            for card, mark in marks.items()
        ]
        found, first = found._replace(signs=signs, seat=game.seat), [(stage, None)]
    trick, player = len(table.taken) + 1, deal.player(game.seat)
    prompt = say("door.turn.prompt", player=player, trick=trick, lead=not table.trick)
    if sitting.decider(game.seat) != ME:
        onward = Menu(prompt, [_tap(say("door.seat.go-on"), *first)], due=True, cards=False)
        return found._replace(prompt=prompt, menus=[onward])
    cards = [_tap(card, *first, ("play", card)) for card in game.legal_moves()]
    return found._replace(prompt=prompt, cards=cards)


def _question(sitting: Sitting, turn: Turn) -> Message:
    deal, (seat, stage, _) = sitting.deal, turn
    what = "role" if deal.special.roles else deal.logbook_page.allocation
    more: Json = {}
    if stage in ("answer", "choose"):
        more = {"what": what, "task": _turned_up(sitting) or ""}
    elif stage == "pass" and sitting.direction:
        more = {"taker": deal.player((seat + Signal(sitting.direction, ()).step) % deal.seats)}
    asked = say(f"door.seat.ask.{stage}", **more)
    if more.get("what") == "role":
        asked = together(deal.special.said(say("chosen.one")), asked)
    return say("door.seat.for", dummy=deal.player(seat), question=asked) if seat != ME else asked


def _menus(sitting: Sitting, turn: Turn) -> Iterator[Menu]:
    """A choice of two things has a menu for each of the first."""
    deal, (_, stage, choices) = sitting.deal, turn
    pairs = [choice for choice in choices if isinstance(choice, tuple)]
    for first in dict.fromkeys(first for first, _ in pairs):
        options = [
            _tap(
                say("advice.label.player", player=deal.player(b))
                if stage == "handover"
                else story.task_label(deal.tasks[b]).name,
                (stage, (a, b)),
            )
            for a, b in pairs
            if a == first
        ]
        task = story.task_label(deal.tasks[first]).name
        yield Menu(say(f"door.seat.{stage}-of", task=task), options, due=False, cards=False)
    options = [
        _tap(_label(sitting, turn, each), (stage, each)) for each in choices if each not in pairs
    ]
    yield Menu(_question(sitting, turn), options, due=True, cards=False)


def _label(sitting: Sitting, turn: Turn, choice: Any) -> Any:
    deal = sitting.deal
    if choice is None:
        return say("door.seat.none", stage=turn.stage)
    match turn.stage:
        case "answer":
            return say("app.yes" if choice else "app.no")
        case "choose":
            said = sitting.answers.get(choice)
            answer = "" if said is None else "can" if said else "cannot"
            return say("door.seat.player", player=deal.player(choice), answer=answer)
        case "take":
            return (
                story.task_label(deal.tasks[choice]).name
                if deal.tasks
                else say("door.seat.role", first=not choice)
            )
        case "signal":
            return say("app.choices.signal-way", way=choice)
    return str(choice)


def _chosen(sitting: Sitting, seat: int) -> Message:
    deal = sitting.deal
    player, chosen, own = deal.player(deal.commander), deal.player(seat), seat == deal.commander
    if deal.special.roles:
        return say("door.seat.chooses", player=player, chosen=chosen, own=own)
    tasks = _turned_up(sitting) or say("door.seat.all-tasks")
    return say("door.seat.gives", player=player, chosen=chosen, own=own, tasks=tasks)


def _turned_up(sitting: Sitting) -> Message | None:
    """The task that the commander distributes next."""
    if sitting.deal.logbook_page.allocation != "distribution":
        return None
    return task_name(sitting.deal.tasks[sitting.owners.index(None)])


def _heard(sitting: Sitting, turn: Turn, choice: Any) -> Iterator[Message]:
    """What the player gets to know of a partner's choice in the set-up."""
    deal, (seat, stage, _) = sitting.deal, turn
    player = deal.player(seat)
    if stage == "take" and choice is None:
        yield say("door.seat.passes", player=player)
    elif stage == "take":
        yield say("door.seat.takes", player=player, duty=names.duty(deal, choice))
    elif stage == "answer":
        yield say("door.seat.answers", player=player, yes=bool(choice))
    elif stage == "predict":
        yield say("door.seat.predicts", player=player)


def _before_play(sitting: Sitting) -> Iterator[Message]:
    deal = sitting.deal
    if signal := deal.signal:
        giver = (ME - signal.step) % deal.seats
        yield say("door.seat.got", player=deal.player(giver), card=signal.cards[giver])
    if sitting.game and deal.logbook_page.talk_limit == "unfamiliar-terrain":
        yield say("door.seat.terrain", rank=sitting.terrain, kind=(sitting.terrain - 1) // 3)
