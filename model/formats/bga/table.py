"""One attempt's entries, as the events of a game."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from crew.model.builder import Builder
from crew.model.cards import UNKNOWN, Card
from crew.model.deal import Deal
from crew.model.errors import DealError, quoted
from crew.model.events import Dealt, Drawn, Event, Played, TurnedUp
from crew.model.formats.bga.cards import FACE_DOWN, card_of, card_task, task_card
from crew.model.formats.bga.download import Entry
from crew.model.language.message import Verbatim, say
from crew.model.missions.editions import edition_of
from crew.model.missions.logbooks import logbook_page
from crew.model.missions.special_rules import special_rule
from crew.model.missions.task_cards import lacks_prediction
from crew.model.position import winning_turn
from crew.model.setup import Communication, Direction, Handover, Mark, Signal, Task

_JARVIS = "1"
_MARKS: dict[str, Mark | None] = {
    "top": "highest",
    "middle": "only",
    "bottom": "lowest",
    "hidden": None,
}
_DIRECTIONS: dict[str, Direction | None] = {"1": "left", "2": None, "3": "right"}
# These name a card or a task, but change nothing that another entry does not tell.
_IDLE = ("chooseDistressCard", "preselect", "taskUpdate", "updateTasksProgress", "usedComm")
_CARD_KEYS = {"card", "hand", "oCards", "special_id", "special2_id"}
_TASK_KEYS = {"task", "tasks", "task1"}


def mission_of(entry: Entry) -> Any:
    """If the entry starts one."""
    if entry.kind == "startNewMission":
        return entry.args.get("mission_nbr") or entry.args.get("mission") or "?"
    started = entry.kind == "message" and entry.template.startswith("Start new mission")
    return entry.args.get("mission", "?") if started else None


def at_entry(entry: Entry, read: Callable[[Entry], object]) -> None:
    """Any fault in the entry names it."""
    try:
        read(entry)
    except DealError as error:
        raise DealError(say("bga.at", entry=entry.place, fault=error.said)) from None
    except KeyError as error:
        fault = say("bga.lacks", name=quoted(error.args[0], 40))
        raise DealError(say("bga.at", entry=entry.place, fault=fault)) from None
    except (AttributeError, IndexError, OverflowError, TypeError, ValueError):
        raise DealError(say("bga.at", entry=entry.place, fault=say("bga.misshapen"))) from None


class Table:
    """The first trick's entry tells who sits where, so it is read before all others."""

    def __init__(self, start: Entry, first_trick: Entry, entries: Sequence[Entry]) -> None:
        self._builder = Builder()
        self._hands: dict[int, list[Card]] = {}
        self._tops: dict[str, Card] = {}  # by JARVIS's column
        self._tasks: dict[str, Task] = {}
        self._events: list[Event] = []
        self._trick: list[Card] = []
        self._leader: int | None = None
        self._tricks, self._dealt_out = 0, False
        self._passed: dict[int, Card] = {}
        self._drawn: dict[int, Card] = {}
        self._direction: Direction | None = None
        self._roles: dict[int, int] = {}
        self._predictions: list[tuple[int, int, bool]] = []  # the seat, its tricks, and if secret
        self._handed: tuple[str, int] | None = None
        at_entry(start, self._start)
        at_entry(first_trick, self._seat_players)
        for entry in entries:
            at_entry(entry, self._read)

    def _start(self, entry: Entry) -> None:
        builder, terms = self._builder, entry.args["mission"]
        sea = entry.kind == "startNewMission"
        builder.game = "deep-sea" if sea else "planet-nine"
        builder.mission = int(terms["id"] if isinstance(terms, dict) else terms)
        self._page = page = logbook_page(builder.game, builder.mission)
        self._special = special_rule(page.special)
        if page.clock and isinstance(terms, dict):
            hindered = any(terms.get(key) for key in ("deadzone", "rapture", "disruption"))
            builder.timed = bool(terms.get("timer")) and not hindered
        builder.tokens = "unchanged" if self._special.token_change else None
        builder.rules = ("pink-left-over-wins",) if self._special.collector else ()

    def _seat_players(self, entry: Entry) -> None:
        players = {str(each["id"]): each for each in _items(entry.args["players"])}
        self._ids = sorted(set(players) - {_JARVIS}, key=lambda each: int(players[each]["no"]))
        if _JARVIS in players:
            self._ids.insert(self._ids.index(str(players[_JARVIS]["afterPlayer"])) + 1, _JARVIS)
        if not 3 <= len(self._ids) <= 5:
            raise ValueError
        self._names = [str(players[each]["name"]) for each in self._ids]
        self._sizes = [min(int(players[each]["nCards"]), 40) for each in self._ids]

    def _seat(self, player: object) -> int:
        if str(player) not in self._ids:
            raise DealError(say("bga.stranger", player=quoted(player, 20)))
        return self._ids.index(str(player))

    def _read(self, entry: Entry) -> None:
        args, kind = entry.args, entry.kind
        match kind:
            case "newHand":
                self._hands[self._seat(entry.player)] = [*map(card_of, _items(args["hand"]))]
            case "newJarvisHand":
                face_up = (card for card in _items(args["hand"]) if "value" in card)
                self._tops = {str(card["column"]): card_of(card) for card in face_up}
                self._hands[self._seat(_JARVIS)] = [*self._tops.values()]
            case "jarvisRevealNewCard":
                self._events.append(
                    TurnedUp(self._tops[str(args["column"])], card_of(args["card"]))
                )
            case "commander" | "captain":
                self._leader = self._builder.leader = self._seat(args["player_id"])
            case "takeTask" if self._builder.game == "planet-nine":
                self._own(args["task"], self._seat(args["player_id"]))
            case "giveTask":
                self._handed = str(args["task"]["id"]), self._seat(args["player_id"])
                self._own(args["task"], self._names.index(args["player_name2"]))
            case "swapTiles":
                self._builder.tokens = "changed"
            case "specialCrewMember":
                second = "special2_id" in args
                self._roles[second] = self._seat(args["special2_id" if second else "special_id"])
            case "newTrick":
                self._new_trick(args)
            case "distressActivated":
                self._signal(_DIRECTIONS[str(args["dir"])])
            case "giveCard" | "receiveCard" | "receiveCardJarvis" | "youLostCard":
                self._move_card(entry)
            case "endComm":
                seat, mark = self._seat(args["player_id"]), _MARKS[args["comm_status"]]
                if self._trick:
                    raise DealError(say("bga.shown-in-trick"))
                self._events.append(
                    Communication(seat, card_of(args["card"]), mark, self._tricks + 1)
                )
            case "playCard":
                self._play(self._seat(args["player_id"]), card_of(args["card"]))
            case "trickWin":
                if self._trick or self._seat(args["player_id"]) != self._leader:
                    raise DealError(say("bga.other-winner"))
            case "message" if " predicts " in entry.template:
                seat, tricks = self._seat(args["player_id"]), int(args["trickCount"])
                self._predictions.append((seat, tricks, bool(entry.player)))
            case "message" if "proposes" in entry.template or " has " in entry.template:
                pass  # mission 46's collector tells who has the card
            case _ if kind not in _IDLE:
                if args.keys() & (_CARD_KEYS | (_TASK_KEYS if self._dealt_out else set())):
                    raise DealError(say("bga.unknown-entry"))

    def _own(self, task: dict[str, Any], seat: int) -> None:
        name = str(task["id"])
        if self._builder.game == "deep-sea":
            found = self._tasks.get(name) or task_card(task, len(self._ids))
        elif str(task["color"]) == FACE_DOWN:
            return
        else:
            found = card_task(task)
        self._tasks[name] = replace(found, owner=seat)

    def _new_trick(self, args: dict[str, Any]) -> None:
        before = self._tasks.copy()
        for player in _items(args["players"]):
            for task in _items(player.get("tasks") or ()):
                self._own(task, self._seat(player["id"]))
        if self._dealt_out and self._tasks != before:
            raise DealError(say("bga.other-tasks"))
        if self._trick or int(args.get("trickCount", self._tricks + 1)) != self._tricks + 1:
            raise DealError(say("bga.card-missing"))
        self._dealt_out = True

    def _signal(self, direction: Direction | None) -> None:
        if self._direction not in (None, direction):
            raise DealError(say("bga.other-direction"))
        self._direction = direction

    def _move_card(self, entry: Entry) -> None:
        """In the signal or in mission 12's draw. Only those who see the card are told."""
        me, card, seats = self._seat(entry.player), card_of(entry.args["card"]), len(self._ids)
        giving = entry.kind in ("giveCard", "youLostCard")
        if entry.template.startswith(("You lost", "You picked")):
            self._drawn[me if giving else (me - 1) % seats] = card
            if entry.args.get("column") is not None:
                self._events.append(TurnedUp(self._tops[str(entry.args["column"])], card))
            return
        one = self._seat(_JARVIS) if entry.template.startswith("Jarvis") else me
        other = self._seat(entry.args["player_id"])
        giver, taker = (one, other) if giving else (other, one)
        if self._tricks or self._trick or (taker - giver) % seats not in (1, seats - 1):
            raise DealError(say("bga.odd-pass"))
        self._signal("left" if (taker - giver) % seats == 1 else "right")
        self._passed[giver] = card

    def _play(self, seat: int, card: Card) -> None:
        seats = len(self._ids)
        if self._leader is None or seat != (self._leader + len(self._trick)) % seats:
            raise DealError(say("bga.out-of-turn", player=Verbatim(self._names[seat][:60])))
        self._events.append(Played((card,)))
        self._trick.append(card)
        if len(self._trick) == seats:
            self._leader = (self._leader + winning_turn(self._trick)) % seats
            self._trick, self._tricks = [], self._tricks + 1

    def deal(self) -> Deal:
        builder, seats = self._builder, range(len(self._ids))
        self._announce_collector()
        for seat in seats:
            known, dummy = self._hands.get(seat, []), self._ids[seat] == _JARVIS
            columns = tuple([(top, UNKNOWN) for top in self._tops.values() if dummy])
            builder.add(Dealt((*known, *[UNKNOWN] * (self._sizes[seat] - len(known))), columns))
            self._names[seat] = edition_of(builder.game).dummy if dummy else self._names[seat]
        builder.names = self._names
        names = sorted(self._tasks, key=lambda name: (len(name), name))
        builder.add(*self._predicted([self._tasks[name] for name in names]))
        if self._handed:
            builder.handover = Handover(names.index(self._handed[0]), self._handed[1])
        if self._special.roles:
            builder.roles = tuple([self._roles[role] for role in sorted(self._roles)])
        if self._direction:
            cards = tuple([self._passed.get(seat, UNKNOWN) for seat in seats])
            builder.distress = Signal(self._direction, cards)
        if self._drawn or (self._special.draw and self._tricks + bool(self._trick) > 1):
            builder.add(*[Drawn(seat, self._drawn.get(seat, UNKNOWN)) for seat in seats])
        return builder.add(*self._events).deal()

    def _announce_collector(self) -> None:
        """The seat before the collector has the card: as dealt, or on today's site once passed."""
        if not (card := self._special.collector) or not self._roles:
            return
        holder = (self._roles[0] - 1) % len(self._ids)
        dealt = [seat for seat, hand in self._hands.items() if card in hand]
        dealt = dealt or [seat for seat, passed in self._passed.items() if passed == card]
        if dealt and dealt != [holder]:
            self._builder.rules = (*self._builder.rules, "collector-after-signal")
        if card not in self._hands.setdefault(seat := (*dealt, holder)[0], []):
            self._hands[seat].append(card)

    def _predicted(self, tasks: list[Task]) -> list[Task]:
        for seat, tricks, secret in self._predictions:
            own = [n for n, t in enumerate(tasks) if t.owner == seat and lacks_prediction(t)]
            if not own:
                raise DealError(say("bga.odd-prediction", player=Verbatim(self._names[seat][:60])))
            number = max(own, key=lambda n: (tasks[n].id == "predict-secret") == secret)
            tasks[number] = replace(tasks[number], prediction=tricks)
        return tasks


def _items(values: Any) -> list[Any]:
    """PHP writes a list with gaps in its keys as an object."""
    return list(values.values() if isinstance(values, dict) else values)
