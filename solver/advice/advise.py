"""What should one player do now?"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from crew.model import terms
from crew.model.answers import Ruling
from crew.model.cards import UNKNOWN, Card, indices
from crew.model.deal import Deal, expect_any_deal
from crew.model.errors import DealError, quoted, suggestion
from crew.model.game import Game, stated_game
from crew.model.hidden.knowledge import knowledge_of
from crew.model.hidden.ruling import shared_ruling
from crew.model.language.message import Argument, Message, say, together
from crew.model.language.render import Sentence
from crew.model.missions.task_cards import lacks_prediction, task_name
from crew.model.picks import (
    commander_chooses,
    next_picker,
    open_duties,
    passed_before,
    stated_owners,
    takes_turns,
)
from crew.model.record import DRAWS
from crew.model.setup import Direction
from crew.model.translating import with_lang
from crew.solver.advice import names, set_up, why
from crew.solver.advice.adviser import Adviser, Weighed
from crew.solver.advice.answers import Advice, Prospect
from crew.solver.advice.grounds import Ground, checked
from crew.solver.advice.talk import TERRAINS, fits_terrain, may_be_silent, terrain_in_doubt
from crew.solver.advice.trial import work_of
from crew.solver.clock import TIME_LIMIT, Clock

T = TypeVar("T")


@with_lang
def advise(
    deal: Deal | Game,
    *,
    seat: int | str | None = None,
    samples: int | None = None,
    seed: int = 0,
    terrain: int | None = None,
    time_limit: float | None = TIME_LIMIT,
    threads: int | None = None,
    lang: str | None = None,
) -> Advice:
    """Advise `seat`, a number or a name: by default, the player whose turn it is.

    All that this player cannot see is forgotten first. `terrain` is the rank of the card that
    decides Mission Deep Sea's unfamiliar terrain. At the time limit, the answer is the best so far.
    All cores work on it unless `threads` says otherwise, which never changes the answer. Raises
    `DealError` if no deal fits or the player's own cards are not all known.
    """
    work = work_of(samples, seed, Clock(time_limit), threads)
    stated = deal.to_deal() if isinstance(deal, Game) else expect_any_deal(deal)
    _check_terrain(stated, terrain)
    seat = _seat(stated, seat)
    direction = _direction(stated, seat)
    deal = replace(stated, distress=False) if stated.distress is True or direction else stated
    deal = replace(deal, handover=False) if deal.handover is True else deal
    if unowned := [deal.tasks[n] for n in deal.unstated if deal.tasks[n].owner is None]:
        raise DealError(say("advice.needs-owners", tasks=map(task_name, unowned)), ("tasks",))
    if not deal.hidden and deal.begun:
        stated_game(deal)
    adviser = Adviser(deal, seat, work, terrain)
    # What is forgotten must fit too.
    if deal.hidden and sum(deal.held) & ~sum(adviser.view.held):
        knowledge_of(deal)
    counsel = _Counsel(adviser, terrain)
    if open_duties(deal):
        counsel.on_sharing_out(stated)
    elif len(deal.played) < deal.tricks * deal.seats:
        counsel.on_play(stated, direction)
    else:  # after the last trick, nothing is secret
        counsel.on_the_end(shared_ruling(knowledge_of(deal)))
        counsel.fields["view"] = deal
    trial = adviser.trial
    return Advice(
        seat=seat,
        samples=trial.size,
        exact=trial.whole and not adviser.undecided,
        why=tuple(map(Sentence, [*counsel.reasons, *counsel.remarks])),
        undecided=adviser.undecided,
        **counsel.fields,
    )


def _direction(deal: Deal, seat: int) -> Direction | None:
    """Of a signal for which `seat` has yet to pick its card."""
    signal = None if deal.begun or open_duties(deal) else deal.signal
    return signal.direction if signal and signal.cards[seat] == UNKNOWN else None


def _check_terrain(deal: Deal, terrain: int | None) -> None:
    if terrain is None:
        return
    if type(terrain) is not int or terrain not in TERRAINS:
        raise DealError(say("advice.bad-terrain", terrain=quoted(terrain, 20)), ("terrain",))
    if deal.logbook_page.talk_limit != "unfamiliar-terrain":
        raise DealError(say("advice.no-terrain"), ("terrain",))


def _seat(deal: Deal, seat: int | str | None) -> int:
    if seat is None:
        return _due_seat(deal)
    if isinstance(seat, str):
        return _named(deal, seat)
    if type(seat) is not int or not 0 <= seat < deal.seats:
        raise DealError(say("advice.bad-seat", last=deal.seats - 1, seat=quoted(seat, 20)), ("as",))
    return seat


def _due_seat(deal: Deal) -> int:
    """Whose turn it is. Where all have a say at once, a lone hand that is known is the asker's."""
    if deal.begun:
        return knowledge_of(replace(deal, distress=deal.signal or False)).seat
    due = deal.commander
    if open_duties(deal) and not commander_chooses(deal):
        due = next_picker(deal)
    known = [s for s, hand in enumerate(deal.hands) if UNKNOWN not in hand and s != deal.jarvis]
    if len(known) != 1:
        return due
    if open_duties(deal):
        return known[0] if commander_chooses(deal) or deal.tokens_open else due
    open_ = deal.distress is True or deal.draft.handover_open or _direction(deal, known[0])
    return known[0] if open_ else due


def _named(deal: Deal, name: str) -> int:
    from crew.model.formats.text.lexer import fold  # slow to load
    from crew.model.formats.text.players import DUMMIES, is_default

    crew = [deal.name(seat) for seat in range(deal.seats)]
    alike = [seat for seat, other in enumerate(crew) if fold(other) == fold(name)]
    if not alike:  # a seat without a name has one in each language
        alike = [s for s in range(deal.seats) if not deal.names and is_default(name, s)]
        alike += [deal.jarvis] if deal.jarvis is not None and fold(name) in DUMMIES else []
    if name in crew or len(alike) == 1:
        return crew.index(name) if name in crew else alike[0]
    hint = suggestion(name, crew) or say(
        "advice.players", names=map(deal.player, range(deal.seats))
    )
    raise DealError(say("advice.bad-name", name=quoted(name, 60)), ("as",)).noting(hint)


class _Counsel:
    """Gathers the advice on each choice that is due, in the order in which the table meets them."""

    def __init__(self, adviser: Adviser, terrain: int | None) -> None:
        self._adviser, self._terrain = adviser, terrain
        self._deal, self._seat = adviser.view, adviser.seat
        self.fields: dict[str, Any] = {"view": adviser.view}
        self.reasons: list[Message] = []
        self.remarks: list[Message] = []

    def _give(
        self,
        keys: tuple[str, str],
        weighed: Sequence[Weighed[T]],
        name: Callable[[T], Argument],
        facts: Iterable[Ground] = (),
        *more: Message | None,
    ) -> None:
        """`keys` are the fields of the advised choice, and of all."""
        top = weighed[0].outlook.chance
        self.fields[keys[0]] = weighed[0].move
        self.fields[keys[1]] = tuple(
            Prospect(choice=move, share=share, chance=o.chance, behind=round(top - o.chance, 2))
            for move, o, share in weighed
        )
        told = checked(facts, self._adviser.trial.table)
        self.reasons.append(together(*told, *more, why.against_the_rest(weighed, name)))

    def on_sharing_out(self, stated: Deal) -> None:
        adviser, deal, seat = self._adviser, self._deal, self._seat
        adviser.hand()
        if deal.tokens_open and not deal.tokens:
            self._give(
                ("tokens", "token_changes"),
                set_up.token_changes(adviser),
                partial(names.tokens, deal),
            )
        if commander_chooses(deal):
            self._on_naming()
        if not commander_chooses(deal) or deal.special.silent:
            self._on_picks()
        self.remarks += [say("advice.without-signal")] * (stated.distress is True)
        self.remarks += [say("advice.without-handover")] * stated.draft.handover_open
        if not self.reasons:
            player = deal.player(seat)
            self.remarks.insert(
                0, say("advice.no-task" if deal.tasks else "advice.no-role", player=player)
            )

    def _on_naming(self) -> None:
        adviser, deal, seat = self._adviser, self._deal, self._seat
        task = None if deal.special.roles else deal.tasks[stated_owners(deal).index(None)]
        facts = why.on_duty(adviser.trial.table, seat, task)
        if seat == deal.commander:
            players = set_up.players(adviser)
            asked = None if deal.special.silent or len(players) == 1 else say("advice.ask-first")
            own = facts if task and task.card != UNKNOWN else ()
            self._give(("choose", "players"), players, deal.player, own, asked)
        elif not deal.special.silent:
            self._give(("answer", "answers"), set_up.answers(adviser), names.answer, facts)

    def _on_picks(self) -> None:
        adviser, deal, seat = self._adviser, self._deal, self._seat
        owners = stated_owners(deal)
        passed = passed_before(deal, owners, seat) if takes_turns(deal) else 0
        if not (weighed := adviser.picks(owners, passed)):
            return
        best = weighed[0].move
        task = deal.tasks[best] if deal.tasks and best is not None else None
        keys = ("take", "tasks") if deal.tasks else ("role", "roles")
        facts = why.on_duty(adviser.trial.table, seat, task)
        self._give(keys, weighed, partial(names.pick, deal), facts)
        if passed:
            self.remarks.append(say("advice.passed", players=map(deal.player, indices(passed))))
        if any(map(lacks_prediction, deal.tasks)):
            self.remarks.append(say("advice.guesses"))

    def on_the_end(self, ruling: Ruling) -> None:
        self.fields["ruling"] = ruling
        self.remarks.append(together(say("advice.over", status=ruling.status), ruling.reason))

    def on_play(self, stated: Deal, direction: Direction | None) -> None:
        adviser, deal, seat = self._adviser, self._deal, self._seat
        self.fields["ruling"] = ruling = shared_ruling(adviser.fitting)
        if ruling.status != "open":
            return self.on_the_end(ruling)
        if deal.draw_open and len(deal.played) >= deal.seats:
            raise DealError(DRAWS, ("draws",))
        adviser.hand()
        table = adviser.trial.table
        if stated.draft.handover_open and not (deal.begun or stated.signal):
            handing = (handovers := set_up.handovers(adviser))[0].move
            task = deal.tasks[handing.task] if handing else None
            own = handing and task and seat in (task.owner, handing.to)
            facts = why.on_duty(table, seat, task) if own else ()
            self._give(("handover", "handovers"), handovers, partial(names.handing, deal), facts)
        if numbers := adviser.predictions():
            strength = why.on_duty(table, seat, None)
            self._give(("predict", "predictions"), numbers, terms.tricks, strength)
        if direction or (stated.distress is True and not deal.begun):
            self._on_signal(direction)
        if not direction:
            self._on_showing()
            if adviser.fitting.seat == seat:
                self._on_card()
        if self.reasons:
            if known := [*checked(why.other_hands(adviser), table)]:
                self.remarks.append(together(*known))
            self.remarks += _assumed(deal, seat, self._terrain)
        else:
            turn = deal.player(adviser.fitting.seat)
            self.remarks.append(say("advice.wait", turn=turn, player=deal.player(seat)))
        return None

    def _on_signal(self, direction: Direction | None) -> None:
        adviser, deal, seat = self._adviser, self._deal, self._seat
        best = (weighed := set_up.signals(adviser, direction))[0].move
        facts, gain = list[Ground](), None
        if best:
            taker = names.taker(deal, seat, best)
            facts += why.on_passing(adviser.trial.table, seat, best.card, taker)
        if best and not direction:
            without = next(each.outlook.chance for each in weighed if each.move is None)
            ours = weighed[0].outlook.chance
            gain = say("advice.signal-gain", ours=float(ours), without=float(without))
        name = partial(names.passing, deal, seat)
        self._give(("distress", "signals"), weighed, name, facts, gain)

    def _on_showing(self) -> None:
        adviser, deal, seat = self._adviser, self._deal, self._seat
        if not (weighed := adviser.shows()):
            return
        facts, telling, doubt = [], None, None
        if best := weighed[0].move:
            facts = why.on_suit(adviser.trial.table, seat, best.card)
            if facts or not any(task.card for task in deal.tasks):
                telling = say("advice.tells", card=best.card, suit=deal.edition.suit(best.card[0]))
            doubt = _doubt(deal, seat, self._terrain)
        self._give(("show", "shows"), weighed, names.shown, facts, telling, doubt)

    def _on_card(self) -> None:
        adviser, deal = self._adviser, self._deal
        weighed, table = adviser.cards(), adviser.trial.table
        faults = [*checked(why.against_cards(adviser, table, weighed), table)]
        name: Callable[[Card], Argument] = str
        facts = why.on_card(adviser, table, weighed[0])
        ruled = None if faults and weighed[0].outlook.chance < 1 else why.at_once(deal, weighed)
        self._give(
            ("play", "cards"),
            weighed,
            name,
            facts if weighed[0].outlook.chance or not ruled else (),
            why.next_trick(deal, self._seat, weighed[0]),
            why.deciding_sign(adviser, weighed),
            ruled,
            *faults,
            None if faults or ruled else why.at_risk(deal, weighed, name),
        )


def _doubt(deal: Deal, seat: int, terrain: int | None) -> Message | None:
    """What the deal does not state, and may forbid the card to show."""
    if may_be_silent(deal, seat):
        return say("advice.if-silent")
    if not deal.communications and terrain_in_doubt(deal, terrain):
        return say("advice.if-currents")
    return None


def _assumed(deal: Deal, seat: int, terrain: int | None) -> Iterator[Message]:
    if terrain and not fits_terrain(deal, terrain):
        yield say("advice.odd-terrain", terrain=terrain)
    for task in filter(lacks_prediction, deal.tasks):
        if task.owner is not None and (task.owner != seat or deal.played):
            yield say(
                "advice.unknown-prediction",
                owner=deal.player(task.owner),
            )
