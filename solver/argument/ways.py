"""One way in which a trick could go: the suit led and the card that wins. What rules it out?"""

from collections.abc import Iterator
from typing import NamedTuple

from crew.model.cards import CardSet
from crew.model.english import listing
from crew.model.missions.objectives import Tricks
from crew.solver.argument.facts import Fact, Marked, Reason, Why, cost, other_cards
from crew.solver.argument.findings import Findings, Timing, anchor_of
from crew.solver.argument.phrases import ban_words, note_words
from crew.solver.argument.view import beating, lowest, named, singles


class Moment(NamedTuple):
    """A trick that passes `test`, and what is known of it whichever way it goes."""

    known: Findings
    test: Tricks
    tricks: int  # its possible numbers: that of the trick on the table, or only later ones
    timing: Timing
    supposed: CardSet  # the card whose timing is the very thing in question
    idle: dict[int, Why]  # the seats that lead neither it nor an earlier trick
    lapsed: dict[int, tuple[int, Why]]  # by seat, tricks that it cannot win before this one
    first: bool  # its winner takes the lead for the first time, or the first time again

    @property
    def on_table(self) -> bool:
        view = self.known.view
        return bool(view.table) and self.tricks == view.now


class Way(NamedTuple):
    suit: CardSet
    winning: CardSet
    loser: CardSet = 0  # a further card that the test asks for


UNWORDED = Reason("")
WORDING = 3  # what a trial costs with its words, in trials without


class Trial:
    """What the facts say about one way: its number, and which cards can be in it."""

    def __init__(self, moment: Moment, way: Way, *, worded: bool) -> None:
        self.moment, self.way, self.known, self.worded = moment, way, moment.known, worded
        self.view = moment.known.view
        self.view.spend(WORDING if worded else 1)
        self.winner, self.timing = self.view.holder[way.winning], moment.timing
        for card in filter(None, (way.winning, way.loser)):
            self.timing = self.timing.joined(self.known.timing(card))
        self.higher = beating(way.winning)
        self.tricks = moment.tricks
        self.why_tricks: Why = ()
        self.banned = Marked(other_cards(moment.test.only))  # from this trick
        self.inside = self.timing.upto.cards & self.timing.since.cards  # must be in the trick
        self.barred = self.banned  # cannot be, for any reason
        self.bad_leads: list[tuple[Tricks, Fact]] = []
        self._bans: list[tuple[Tricks, Fact]] = []  # that bear on this way

    def why_inside(self, cards: CardSet) -> Why:
        return self.timing.upto.why(cards) + self.timing.since.why(cards)

    def apply_bans(self) -> Iterator[Reason]:
        view, way, every, inside = self.view, self.way, self.moment.tricks, self.inside
        narrowing = []
        for test, fact in self.known.bans:
            if not (test.winners >> self.winner & 1 and test.winning & way.winning):
                continue
            if not (test.among & every and test.led & way.suit):
                continue
            card = lowest(test.contains[0] & inside) if test.contains else 0
            if view.everybody & ~test.leaders or way.suit & ~test.led:
                if (card or not test.contains) and not every & ~test.among:
                    self.bad_leads.append((test, fact))
            elif test.contains and not card:
                self._bans.append((test, fact))
            elif every & ~test.among:
                narrowing.append((test, fact, card))
            elif not self.worded:
                yield UNWORDED
            else:
                why = (fact, *self.why_inside(card))
                yield self._recalled(test, fact, card, why)
        words = []
        for test, fact, card in sorted(narrowing, key=lambda entry: entry[1].length):
            if self.tricks & test.among:
                self.tricks &= ~test.among
                self.why_tricks += (fact, *self.why_inside(card))
                words.append((test, fact, card))
        if not self.tricks:
            text = listing(ban_words(view, *each) for each in words)
            yield Reason(text, self.why_tricks, kind="recalled")
            self.tricks, self.why_tricks = every, ()
        for test, fact in self._bans:
            if not self.tricks & ~test.among:
                late = self.why_tricks if every & ~test.among else ()
                self.banned |= Marked(test.contains[0], (fact, *late))

    def _recalled(self, test: Tricks, fact: Fact, card: CardSet, why: Why) -> Reason:
        view = self.view
        if not card or card == anchor_of(self.moment.test):
            return Reason(ban_words(view, test, fact, card), why, kind="recalled")
        name, note = view.name(self.winner), note_words(view, test, fact, card)
        noted = f"{named(card)} ({note})"
        if card == self.way.winning and note == f"{name} may not win it":
            return Reason(f"{name} may not win ", why, item=named(card))
        if card == self.way.winning:
            return Reason(f"{name} cannot win with ", why, item=noted)
        return Reason(f"{noted} would fall in that trick", why)

    def apply_numbers(self) -> None:
        """Cards that are tied to the numbers of tricks."""
        view, first = self.view, lowest(self.tricks)
        before, upto, since, after = self.timing
        for card, tricks, fact in self.known.due:
            if tricks < first << 1:
                late = self.why_tricks * (tricks >= lowest(self.moment.tricks))
                marked = self.known.timing(card).upto.given((fact, *late) * self.worded)
                upto |= marked
                before |= marked if tricks < first else Marked()
        earlier = view.before(self.tricks)
        for cards, tricks, fact in self.known.withheld:
            if earlier and not earlier & ~tricks:
                since |= Marked(cards, (fact, *self.why_tricks))
        if self.tricks == view.now:
            since |= Marked(view.unplayed, self.why_tricks)
            after |= Marked(view.face_down, self.why_tricks)
            upto |= Marked(view.table)
        self.timing = Timing(before, upto, since, after)
        self.inside, self.barred = upto.cards & since.cards, self.banned | before | after

    def clash(self) -> Reason | None:
        """A card that would have to fall at two times, or in a trick that it is barred from."""
        before, upto, since, after = self.timing
        early, late = before.cards & since.cards, upto.cards & after.cards
        if not (early or late or self.inside & self.banned.cards):
            return None
        if not self.worded:
            return UNWORDED
        own = (self.way.winning | self.way.loser) & ~anchor_of(self.moment.test)
        clashing = early or late or self.inside & self.banned.cards
        card = lowest(clashing & own or clashing & ~anchor_of(self.moment.test) or clashing)
        one, other = (before, since) if early else (after, upto) if late else (self.banned, upto)
        why = one.why(card) + other.why(card)
        if card & self.moment.supposed and not early:
            return Reason(f"that leaves only {named(card)}", why, kind="last")
        if not (early or late):
            return Reason(f"{self.excuses(card)} would fall in that trick", why + since.why(card))
        waited = self.known.timing(self.way.winning).upto.cards & ~self.way.winning
        if card & waited and self.way.winning & ~self.moment.timing.upto.cards:
            return Reason(f"{named(self.way.winning)} must wait for ", why, item=named(card))
        tail = " would have to fall both earlier and later"
        if card & own:
            tail = " must go earlier" if early else " must fall later"
        if card & self.view.face_down and self.tricks == self.view.now:
            tail = " would still be face down"
        return Reason("", why, item=named(card), tail=tail)

    def excuses(self, cards: CardSet) -> str:
        """Barred cards, each with why: "G2 (Joon's task) and G3 (face down)"."""
        groups: dict[str, CardSet] = {}
        for card in singles(cards):
            note = self._excuse(card)
            groups[note] = groups.get(note, 0) | card
        notes = sorted(groups, key=lambda note: not note)
        plural = {
            note: "s" * (note.endswith(" task") and groups[note].bit_count() > 1) for note in notes
        }
        return listing(named(groups[n]) + f" ({n}{plural[n]})" * bool(n) for n in notes)

    def _excuse(self, card: CardSet) -> str:
        timing, why = self.timing, self.barred.why(card)
        for test, fact in self._bans:
            if why[:1] == (fact,):
                return note_words(self.view, test, fact, card)
        if card & timing.before.cards:
            return "which must go earlier"
        if card & self.moment.supposed:
            return ""
        if card & timing.after.cards:
            face_down = card & self.view.face_down and self.tricks == self.view.now
            return "face down" if face_down else "which must fall later"
        return "not allowed in such a trick"


def cheapest(marked: Marked, cards: CardSet) -> CardSet:
    return min(singles(cards), key=lambda card: cost(marked.why(card)))
