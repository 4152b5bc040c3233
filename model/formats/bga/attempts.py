"""A table's log holds one attempt after another."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from crew.model.check import check
from crew.model.deal import Deal
from crew.model.errors import DealError
from crew.model.formats.bga.download import Entry, entries_in
from crew.model.formats.bga.table import Table, mission_of
from crew.model.formats.checks import Warn
from crew.model.language.message import Message, Verbatim, say

_ENDS = r"Mission \$\{nb\} (completed|failed)"
_CLASHES = (("completed", "lost"), ("failed", "won"))


@dataclass
class Attempt:
    """One that cannot be read keeps no other from being read."""

    number: int  # from 1
    start: Entry | None  # the log may begin in the middle of one
    entries: list[Entry] = field(default_factory=list)

    @property
    def outcome(self) -> str:
        """As the site has it: "completed", "failed", "given-up", or "" if it has none."""
        for entry in reversed(self.entries):
            if entry.kind == "restartMissionActivated":
                return "given-up"
            if entry.kind == "message" and (end := re.match(_ENDS, entry.template)):
                return end[1]
        return ""

    @property
    def said(self) -> Message:
        mission = self.start and mission_of(self.start)
        number = str(mission.get("id") if isinstance(mission, dict) else mission or "?")
        return say(
            "bga.attempt",
            number=self.number,
            mission=Verbatim(number if re.fullmatch("[0-9]{1,3}", number) else "?"),
            outcome=self.outcome,
            tricks=say("count.tricks", count=sum(each.kind == "trickWin" for each in self.entries)),
        )

    @property
    def first_trick(self) -> Entry | None:
        return next((entry for entry in self.entries if entry.kind == "newTrick"), None)

    def deal(self) -> Deal:
        """As the player who saved the log knows it. Raises `DealError`."""
        try:
            if not self.start or not self.first_trick:
                raise DealError(say("bga.no-tricks" if self.start else "bga.no-start"))
            deal = Table(self.start, self.first_trick, self.entries).deal()
            # A task that was misread, or an entry that is missing, mostly shows here.
            ruling = check(deal)
            if (self.outcome, ruling.status) in _CLASHES or ruling.status == "illegal":
                raise DealError(say("bga.other-ruling", outcome=self.outcome, reason=ruling.reason))
            return deal
        except DealError as error:
            raise DealError(say("bga.in-attempt", number=self.number, fault=error.said)) from None


def attempts_in(data: bytes) -> list[Attempt]:
    entries, attempts = entries_in(data), [Attempt(0, None)]
    starts = [entry for entry in entries if mission_of(entry)]
    started = {id(start): Attempt(0, start) for start in starts}
    by_move = {start.move: started[id(start)] for start in starts if start.move}
    early: list[Entry] = []
    for entry in entries:
        now = attempts[-1]
        if id(entry) in started:
            attempts.append(started[id(entry)])
            attempts[-1].entries += early
            early = []
        elif entry.kind == "newHand" and (
            entry.move in by_move or now.first_trick or not now.start
        ):
            # A move's private packets come first, even before the last card of the attempt before.
            (by_move[entry.move].entries if entry.move in by_move else early).append(entry)
        else:
            now.entries.append(entry)
    if not any(entry.kind == "playCard" for entry in attempts[0].entries):
        del attempts[0]
    if not attempts:
        raise DealError(say("bga.no-attempt"))
    for number, attempt in enumerate(attempts, 1):
        attempt.number = number
    return attempts


def read_attempt(data: bytes, number: int | None, rules: Sequence[str], warn: Warn) -> Deal:
    attempts = attempts_in(data)
    attempt = _picked(attempts, number)
    if number is None and len(attempts) > 1:
        warn(say("bga.several", number=attempt.number, attempts=[each.said for each in attempts]))
    deal = attempt.deal()
    return replace(deal, rules=(*deal.rules, *rules)) if rules else deal


def _picked(attempts: Sequence[Attempt], number: int | None) -> Attempt:
    """By default the last, unless the table left it before the tasks were shared out."""
    if number is None:
        return next((each for each in reversed(attempts) if each.first_trick), attempts[-1])
    if not 1 <= number <= len(attempts):
        error = DealError(say("bga.no-such-attempt", number=number, count=len(attempts)))
        raise error.noting(*[each.said for each in attempts])
    return attempts[number - 1]
