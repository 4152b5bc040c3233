"""The `.crew` files of another solver (lukaspestalozzi/crew-deep-sea-solver on GitHub)."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TypeAlias

from crew.model import terms
from crew.model.builder import Builder
from crew.model.cards import ALL_CARDS, SUIT, Card, card_set, cards_in
from crew.model.deal import Deal
from crew.model.dealing import difficulty_warning
from crew.model.errors import DealError, Place, literal, quoted, suggestion
from crew.model.events import Dealt, Played
from crew.model.formats.checks import ASIDE, CREW_HEADER, line_of, on_line
from crew.model.formats.home_made_tasks import house_rules, solver_card
from crew.model.language.message import Seat, Verbatim, say
from crew.model.missions.editions import DEEP_SEA
from crew.model.missions.logbooks import missions
from crew.model.missions.task_cards import cards_by_id
from crew.model.missions.task_search import card_saying
from crew.model.position import winning_turn
from crew.model.setup import HouseRule, Task

Row: TypeAlias = tuple[int, str | DealError]

_MOST_ROWS = 200
_KEYS = ("players", "title", "mission", "target", "sealed")
_BLOCKS = ("tasks", "played")
# In plain English, each of these ids fits two cards.
_TASK_IDS = {"predict": "predict-open", "more than all others": "majority-of-tricks"}
_TASK_IDS["win P1"] = "win-p1"  # their card in place of win-p3
_NO_LEAD = "rule M12 no-lead pink sub"
_RULE_MISSIONS = {
    "rule M8 balanced 9s": 8,
    _NO_LEAD: 12,
    "rule M20 balanced 1s": 21,
    "rule M23 first winner leads": 23,
    "rule M27 Y5 last": 27,
}
# Our own format may have the title "crew 1" too, but then it has none of these.
_TELLING = r"(?m)^[ \t]*+(players[ \t]*+:[ \t]*+[0-9]|Player[0-9][ \t]*+:[^#\n]*\b(S[1-4]|rest)\b)"


def _rows(text: str) -> Iterator[Row]:
    return ((line, row) for line, row in enumerate(text.split("\n"), 1) if not ASIDE.match(row))


def is_solver_file(text: str) -> bool:
    first = next((row for _, typed in _rows(text) if (row := str(typed).strip())), "")
    return bool(re.fullmatch(CREW_HEADER, first) and re.search(_TELLING, text))


def parse_solver_file(text: str) -> Deal:
    """The one deal in a text that `is_solver_file` accepts."""
    deals = sections(_rows(text))
    first = next(deals)
    if second := next(deals, None):
        raise DealError(say("input.second-deal"), line=second[0][0]).noting(say("sea-file.several"))
    return read_deal(first)


def sections(rows: Iterable[Row]) -> Iterator[list[Row]]:
    """The lines with content of each deal."""
    section: list[Row] = []
    for line, typed in rows:
        row = " ".join(typed.partition("#")[0].split()) if isinstance(typed, str) else typed
        if row == "---":
            yield from filter(None, [section])
            section = []
        elif row and len(section) <= _MOST_ROWS:
            section.append((line, row))
    yield from filter(None, [section])


def read_deal(section: Sequence[Row]) -> Deal:
    """Every error has its line."""
    return _SectionReader(section).deal()


def _player(seat: int) -> Seat:
    return Seat(seat, f"Player{seat + 1}")


class _SectionReader:
    def __init__(self, section: Sequence[Row]) -> None:
        self.top = section[0][0]
        self.header: dict[str, tuple[int, str]] = {}
        self.blocks: dict[str, list[tuple[int, str, str]]] = {}
        self.lines: dict[Place, int] = {}
        for count, (line, row) in enumerate(section):
            with on_line(line):
                if isinstance(row, DealError):
                    raise row
                if count == _MOST_ROWS:
                    raise DealError(say("input.too-many-lines"))
                if not (header := re.fullmatch(CREW_HEADER, row)):
                    self._sort(line, row)
                elif count:
                    raise DealError(say("sea-file.no-separator"))
                elif header[1] != "1":
                    raise DealError(say("sea-file.version", given=quoted(row)))
        line, players = self.header.get("players", (self.top, ""))
        if players not in ("3", "4", "5"):
            raise DealError(say("sea-file.no-players"), line=line)
        self.seats = int(players)

    def _sort(self, line: int, row: str) -> None:
        key, colon, value = (part.strip() for part in row.partition(":"))
        keyword = Verbatim(key[:40])
        if not colon:
            raise DealError(say("sea-file.no-colon", given=quoted(row)))
        if key in _BLOCKS:
            if value or key in self.blocks:
                raise DealError(say("sea-file.block", keyword=keyword))
            self.blocks[key] = []
        elif self.blocks:
            if key in _KEYS:
                raise DealError(say("sea-file.not-in-header", keyword=keyword))
            next(reversed(self.blocks.values())).append((line, key, value))
        elif key not in _KEYS and not re.fullmatch("Player[0-9]+", key):
            hint = suggestion(key, (*_KEYS, *_BLOCKS, "Player1")) or say("sea-file.hand-form")
            raise DealError(say("input.no-such-key", given=quoted(key))).noting(hint)
        elif key in self.header:
            raise DealError(say("input.given-twice", keyword=keyword, line=self.header[key][0]))
        elif key == "sealed" and value not in ("yes", "no"):
            raise DealError(say("sea-file.sealed", given=quoted(value)))
        else:
            self.header[key] = line, value

    def deal(self) -> Deal:
        hands = self._hands()
        captain = next(seat for seat, hand in enumerate(hands) if "R4" in hand)
        tasks, objectives, mission = self._tasks()
        builder = Builder(game="deep-sea", mission=mission, objectives=objectives)
        builder.add(*map(Dealt, hands), *tasks, Played(self._played(captain)))
        try:
            deal = builder.deal()
        except DealError as error:
            raise error.at(line=line_of(error.place, self.lines) or self.top) from None
        return deal if mission else self._labelled(deal)

    def _labelled(self, deal: Deal) -> Deal:
        """Their `mission:` is only a label, so it is kept only where ours asks nothing more."""
        label = self.header.get("mission", (0, ""))[1]
        for page in missions(deal.game):
            plain = page.allocation == DEEP_SEA.allocation and not (page.special or page.task_ids)
            if plain and str(page.number) == label:
                numbered = replace(deal, mission=page.number)
                return deal if difficulty_warning(numbered) else numbered
        return deal

    def _seat(self, name: str) -> int:
        names = [_player(seat).name for seat in range(self.seats)]
        if name not in names:
            raise DealError(say("sea-file.no-such-player", given=quoted(name), players=self.seats))
        return names.index(name)

    def _hands(self) -> tuple[tuple[Card, ...], ...]:
        hands: dict[int, tuple[Card, ...]] = {}
        taker = None
        for key, (line, value) in self.header.items():
            if key not in _KEYS:
                with on_line(line):
                    seat = self._seat(key)
                    if value == "rest" and taker is not None:
                        raise DealError(say("sea-file.two-rests"))
                    taker = seat if value == "rest" else taker
                    hands[seat] = () if value == "rest" else tuple(map(solver_card, value.split()))
                self.lines["hands", seat] = line
        absent = cards_in(ALL_CARDS & ~card_set(card for hand in hands.values() for card in hand))
        with on_line(self.header["players"][0]):
            if lacking := [_player(seat) for seat in range(self.seats) if seat not in hands]:
                raise DealError(say("sea-file.hand-missing", players=lacking))
            if taker is not None:
                hands[taker] = tuple(absent)
            elif absent:
                spelled = [Verbatim(card.replace("R", "S")) for card in absent]
                raise DealError(say("fault.not-dealt", cards=spelled))
        return tuple(hands[seat] for seat in range(self.seats))

    def _tasks(self) -> tuple[tuple[Task, ...], tuple[HouseRule, ...], int | None]:
        tasks: list[Task] = []
        objectives: list[HouseRule] = []
        rules: dict[str, int] = {}
        for line, owner, name in self.blocks.get("tasks", ()):
            with on_line(line):
                if (owner == "crew") != name.startswith("rule "):
                    raise DealError(say("sea-file.rule-owner"))
                if owner == "crew":
                    if name not in _RULE_MISSIONS:
                        hint = suggestion(name, _RULE_MISSIONS)
                        raise DealError(say("sea-file.no-such-rule", given=quoted(name))).noting(
                            hint
                        )
                    rules[name] = line
                    continue
                seat = None if owner == "?" else self._seat(owner)
                listed = cards_by_id().get(_TASK_IDS.get(name, "")) or card_saying(name, self.seats)
                if listed:
                    self.lines["tasks", len(tasks)] = line
                    tasks.append(Task(id=listed.id, owner=seat))
                    continue
                for rule in house_rules(name, seat):
                    self.lines["objectives", len(objectives)] = line
                    objectives.append(rule)
        if objectives and any(task.owner is None for task in tasks):
            raise DealError(say("sea-file.draft"), line=self.lines["objectives", 0])
        if len(rules) > 1 and _NO_LEAD in rules:
            del rules[_NO_LEAD]
            barred = tuple(cards_in(SUIT["P"] | SUIT["R"]))
            objectives.append(HouseRule("leads", cards=barred, at_most=0))
        if len(rules) > 1:
            raise DealError(
                say("sea-file.two-missions", rules=map(literal, rules)), line=max(rules.values())
            )
        return tuple(tasks), tuple(objectives), next(map(_RULE_MISSIONS.get, rules), None)

    def _played(self, leader: int) -> tuple[Card, ...]:
        played: list[Card] = []
        tricks = self.blocks.get("played", ())
        for number, (line, key, value) in enumerate(tricks, 1):
            self.lines.setdefault(("played",), line)
            with on_line(line):
                label, _, name = key.partition(" ")
                if label != f"trick{number}":
                    raise DealError(say("sea-file.trick-label", trick=number, given=quoted(key)))
                if (seat := self._seat(name)) != leader:
                    raise DealError(
                        say(
                            "sea-file.other-leader",
                            player=_player(seat),
                            trick=number,
                            leader=_player(leader),
                        )
                    )
                trick = [solver_card(card) for card in value.split()]
                if len(trick) > self.seats or (len(trick) < self.seats and number < len(tricks)):
                    raise DealError(
                        say("input.trick-size", cards=terms.cards(len(trick)), hands=self.seats)
                    )
            played += trick
            leader = (leader + winning_turn(trick)) % self.seats if trick else leader
        return tuple(played)
