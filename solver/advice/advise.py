"""What should one player do now?"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from crew.model.answers import Ruling
from crew.model.cards import DECK, indices
from crew.model.deal import Deal, expect_any_deal
from crew.model.english import count_of, listing, suggestion
from crew.model.errors import DealError
from crew.model.game import Game, stated_game
from crew.model.hidden.knowledge import knowledge_of
from crew.model.hidden.ruling import shared_ruling
from crew.model.missions.task_cards import lacks_prediction
from crew.model.picks import (
    next_picker,
    open_duties,
    passed_before,
    stated_owners,
    takes_turns,
)
from crew.model.record import DRAWS
from crew.solver.advice import why
from crew.solver.advice.adviser import Adviser, Weighed
from crew.solver.advice.answers import Advice, Prospect
from crew.solver.advice.talk import TERRAINS, fits_terrain, may_be_silent, terrain_in_doubt
from crew.solver.advice.trial import work_of
from crew.solver.clock import Clock
from crew.solver.engines.playouts import NOTHING

T = TypeVar("T")


def advise(
    deal: Deal | Game,
    *,
    seat: int | str | None = None,
    samples: int | None = None,
    seed: int = 0,
    terrain: int | None = None,
    time_limit: float | None = 30,
    threads: int | None = None,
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
    deal = replace(stated, distress=False) if stated.distress is True else stated
    deal = replace(deal, handover=False) if deal.handover is True else deal
    if unowned := [deal.tasks[n].name for n in deal.unstated if deal.tasks[n].owner is None]:
        raise DealError(f"advice on the play needs the owner of {listing(unowned)}", ("tasks",))
    if not deal.hidden and deal.begun:
        stated_game(deal)
    adviser = Adviser(deal, _seat(deal, seat), work, terrain)
    # What is forgotten must fit too.
    if deal.hidden and sum(deal.held) & ~sum(adviser.view.held):
        knowledge_of(deal)
    if open_duties(deal):
        advice = _on_set_up(adviser)
    elif len(deal.played) < deal.tricks * deal.seats:
        advice = _on_play(adviser, terrain)
    else:  # after the last trick, nothing is secret
        advice = replace(_on_the_end(adviser, shared_ruling(knowledge_of(deal))), view=deal)
    unused = ["the distress signal"] * (stated.distress is True)
    unused += ["the hand-over"] * stated.draft.handover_open
    trial = adviser.trial
    return replace(
        advice,
        samples=trial.size,
        exact=trial.whole and not adviser.undecided,
        why=advice.why + (f"This is without {listing(unused, 'or')}.",) * bool(unused),
        undecided=adviser.undecided,
    )


def _check_terrain(deal: Deal, terrain: int | None) -> None:
    if terrain is None:
        return
    if type(terrain) is not int or terrain not in TERRAINS:
        message = f"the terrain is the rank of a colour card, 1 to 9, not {terrain!r:.20}"
        raise DealError(message, ("terrain",))
    if deal.logbook_page.talk_limit != "unfamiliar-terrain":
        raise DealError("this mission has no unfamiliar terrain", ("terrain",))


def _seat(deal: Deal, seat: int | str | None) -> int:
    if seat is None:
        return next_picker(deal) if open_duties(deal) else knowledge_of(deal).seat
    if isinstance(seat, str):
        return _named(deal, seat)
    if type(seat) is not int or not 0 <= seat < deal.seats:
        raise DealError(f"the seats are 0 to {deal.seats - 1}, not {seat!r:.20}", ("as",))
    return seat


def _named(deal: Deal, name: str) -> int:
    from crew.model.formats.text.lexer import fold  # slow to load

    names = [deal.name(seat) for seat in range(deal.seats)]
    alike = [seat for seat, other in enumerate(names) if fold(other) == fold(name)]
    if name in names or len(alike) == 1:
        return names.index(name) if name in names else alike[0]
    hint = suggestion(name, names) or f"; the players are {listing(names)}"
    raise DealError(f"no one player is called {name!r:.60}{hint}", ("as",))


def _prospects(weighed: Sequence[Weighed], choice: Callable[[int], T]) -> tuple[Prospect[T], ...]:
    return tuple(
        Prospect(choice=choice(each.move), share=each.share, chance=each.outlook.chance)
        for each in weighed
    )


def _blank(adviser: Adviser, *sentences: str) -> Advice:
    return Advice(seat=adviser.seat, samples=0, exact=False, view=adviser.view, why=sentences)


def _line(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def _on_set_up(adviser: Adviser) -> Advice:
    deal, hand, owners = adviser.view, adviser.hand(), stated_owners(adviser.view)
    passed = passed_before(deal, owners, adviser.seat) if takes_turns(deal) else 0
    weighed = adviser.picks(owners, passed)
    if not weighed:
        left = "tasks that are left" if deal.tasks else "roles"
        return _blank(adviser, f"{deal.name(adviser.seat)} can take none of the {left}.")
    prospects = _prospects(weighed, lambda duty: None if duty == NOTHING else duty)
    best = prospects[0].choice
    reason = why.against_the_rest(weighed, lambda duty: duty_words(deal, duty))
    if not deal.tasks:
        return replace(_blank(adviser, reason), role=best, roles=prospects)
    fact = "" if best is None else why.on_task(deal, deal.tasks[best], adviser.seat, hand)
    names = [deal.name(seat) for seat in indices(passed)]
    remarks = [f"This assumes that {listing(names)} passed."] if names else []
    if any(map(lacks_prediction, deal.tasks)):
        remarks.append("In a playout, whoever takes a prediction makes it from their own hand.")
    return replace(_blank(adviser, _line(fact, reason), *remarks), take=best, tasks=prospects)


def duty_words(deal: Deal, duty: int | None) -> str:
    if duty is None or duty == NOTHING:
        return "passing"
    if deal.tasks:
        return deal.tasks[duty].name
    return ("the first tricks", "the last trick")[duty] if deal.special.roles > 1 else "the role"


def _on_the_end(adviser: Adviser, ruling: Ruling) -> Advice:
    end = "The game is over" if ruling.status == "open" else f"The mission is {ruling.status}"
    return replace(_blank(adviser, f"{end}: {ruling.reason}."), ruling=ruling)


def _on_play(adviser: Adviser, terrain: int | None) -> Advice:
    deal, seat, fitting = adviser.view, adviser.seat, adviser.fitting
    ruling = shared_ruling(fitting)
    if ruling.status != "open":
        return _on_the_end(adviser, ruling)
    if deal.draw_open and len(deal.played) >= deal.seats:
        raise DealError(f"the deal must state {DRAWS}", ("draws",))
    advice, hand, lines = replace(_blank(adviser), ruling=ruling), adviser.hand(), []
    if weighed := adviser.predictions():
        lines.append(why.against_the_rest(weighed, lambda tricks: count_of(tricks, "trick")))
        advice = replace(advice, predict=weighed[0].move, predictions=_prospects(weighed, int))
    if weighed := adviser.shows():
        shows = _prospects(weighed, adviser.communication)
        best = shows[0].choice
        reason = why.against_the_rest(weighed, lambda c: "silence" if c == NOTHING else DECK[c])
        if best:
            reason = _line(why.on_showing(deal, best), reason, _doubt(deal, seat, terrain))
        lines.append(reason)
        advice = replace(advice, show=best, shows=shows)
    if fitting.seat == seat:
        weighed = adviser.cards()
        reason = why.against_the_rest(weighed, DECK.__getitem__)
        lines.append(_line(why.on_card(deal, seat, hand, weighed[0]), reason))
        cards = _prospects(weighed, DECK.__getitem__)
        advice = replace(advice, play=cards[0].choice, cards=cards)
    waiting = f"{deal.name(fitting.seat)} is to play, and {deal.name(seat)} cannot show a card now."
    return replace(advice, why=(*lines, *_assumed(deal, seat, terrain)) if lines else (waiting,))


def _doubt(deal: Deal, seat: int, terrain: int | None) -> str:
    """What the deal does not state, and may forbid the card to show."""
    if may_be_silent(deal, seat):
        return "Show nothing if you are the player who was chosen to stay silent."
    if not deal.communications and terrain_in_doubt(deal, terrain):
        return "Leave the mark out if the terrain's card is 4 to 6."
    return ""


def _assumed(deal: Deal, seat: int, terrain: int | None) -> Iterator[str]:
    if terrain and not fits_terrain(deal, terrain):
        yield f"This goes by a terrain of {terrain}, which the cards shown so far do not fit."
    for task in filter(lacks_prediction, deal.tasks):
        if task.owner is not None and (task.owner != seat or deal.played):
            whose = f"{deal.name(task.owner)}'s prediction"
            yield (
                f"This goes without {whose}: a share tries any number from 0 to {deal.tricks}, "
                "and a chance only those that can still come true."
            )
