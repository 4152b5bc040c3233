"""What should one player do now?"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from crew.model import terms
from crew.model.answers import Ruling
from crew.model.cards import DECK, indices
from crew.model.deal import Deal, expect_any_deal
from crew.model.errors import DealError, quoted, suggestion
from crew.model.game import Game, stated_game
from crew.model.hidden.knowledge import knowledge_of
from crew.model.hidden.ruling import shared_ruling
from crew.model.language.message import Argument, Message, Verbatim, say, together
from crew.model.language.render import Sentence
from crew.model.missions.task_cards import lacks_prediction, task_name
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
from crew.solver.advice.playouts import NOTHING
from crew.solver.advice.talk import TERRAINS, fits_terrain, may_be_silent, terrain_in_doubt
from crew.solver.advice.trial import work_of
from crew.solver.clock import TIME_LIMIT, Clock

T = TypeVar("T")


def advise(
    deal: Deal | Game,
    *,
    seat: int | str | None = None,
    samples: int | None = None,
    seed: int = 0,
    terrain: int | None = None,
    time_limit: float | None = TIME_LIMIT,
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
    if unowned := [deal.tasks[n] for n in deal.unstated if deal.tasks[n].owner is None]:
        raise DealError(say("advice.needs-owners", tasks=map(task_name, unowned)), ("tasks",))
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
    unused = [say("advice.without-signal")] * (stated.distress is True)
    unused += [say("advice.without-handover")] * stated.draft.handover_open
    trial = adviser.trial
    return replace(
        advice,
        samples=trial.size,
        exact=trial.whole and not adviser.undecided,
        why=(*advice.why, *map(Sentence, unused)),
        undecided=adviser.undecided,
    )


def _check_terrain(deal: Deal, terrain: int | None) -> None:
    if terrain is None:
        return
    if type(terrain) is not int or terrain not in TERRAINS:
        raise DealError(say("advice.bad-terrain", terrain=quoted(terrain, 20)), ("terrain",))
    if deal.logbook_page.talk_limit != "unfamiliar-terrain":
        raise DealError(say("advice.no-terrain"), ("terrain",))


def _seat(deal: Deal, seat: int | str | None) -> int:
    if seat is None:
        return next_picker(deal) if open_duties(deal) else knowledge_of(deal).seat
    if isinstance(seat, str):
        return _named(deal, seat)
    if type(seat) is not int or not 0 <= seat < deal.seats:
        raise DealError(say("advice.bad-seat", last=deal.seats - 1, seat=quoted(seat, 20)), ("as",))
    return seat


def _named(deal: Deal, name: str) -> int:
    from crew.model.formats.text.lexer import fold  # slow to load

    names = [deal.name(seat) for seat in range(deal.seats)]
    alike = [seat for seat, other in enumerate(names) if fold(other) == fold(name)]
    if name in names or len(alike) == 1:
        return names.index(name) if name in names else alike[0]
    hint = suggestion(name, names) or say("advice.players", names=map(Verbatim, names))
    raise DealError(say("advice.bad-name", name=quoted(name, 60)), ("as",)).noting(hint)


def _prospects(weighed: Sequence[Weighed], choice: Callable[[int], T]) -> tuple[Prospect[T], ...]:
    return tuple(
        Prospect(
            choice=choice(each.move),
            share=each.share,
            chance=each.outlook.chance,
            behind=max(0, weighed[0].score - each.score),
        )
        for each in weighed
    )


def _blank(adviser: Adviser, *sentences: Message) -> Advice:
    why = tuple(map(Sentence, sentences))
    return Advice(seat=adviser.seat, samples=0, exact=False, view=adviser.view, why=why)


def _on_set_up(adviser: Adviser) -> Advice:
    deal, hand, owners = adviser.view, adviser.hand(), stated_owners(adviser.view)
    passed = passed_before(deal, owners, adviser.seat) if takes_turns(deal) else 0
    weighed = adviser.picks(owners, passed)
    if not weighed:
        player = deal.player(adviser.seat)
        return _blank(
            adviser, say("advice.no-task" if deal.tasks else "advice.no-role", player=player)
        )

    def name(duty: int) -> Message:
        return say("advice.passing") if duty == NOTHING else why.duty_name(deal, duty)

    prospects = _prospects(weighed, lambda duty: None if duty == NOTHING else duty)
    best, reason = prospects[0].choice, why.against_the_rest(weighed, name)
    if not deal.tasks:
        return replace(_blank(adviser, reason), role=best, roles=prospects)
    facts = () if best is None else why.on_task(deal.tasks[best], adviser.seat, hand)
    said = [together(*why.checked(facts, adviser.trial.table), reason)]
    if passed:
        said.append(say("advice.passed", players=map(deal.player, indices(passed))))
    if any(map(lacks_prediction, deal.tasks)):
        said.append(say("advice.guesses"))
    return replace(_blank(adviser, *said), take=best, tasks=prospects)


def _on_the_end(adviser: Adviser, ruling: Ruling) -> Advice:
    end = together(say("advice.over", status=ruling.status), ruling.reason)
    return replace(_blank(adviser, end), ruling=ruling)


def _on_play(adviser: Adviser, terrain: int | None) -> Advice:
    deal, seat, fitting = adviser.view, adviser.seat, adviser.fitting
    ruling = shared_ruling(fitting)
    if ruling.status != "open":
        return _on_the_end(adviser, ruling)
    if deal.draw_open and len(deal.played) >= deal.seats:
        raise DealError(DRAWS, ("draws",))
    advice, hand, said = replace(_blank(adviser), ruling=ruling), adviser.hand(), []
    if weighed := adviser.predictions():
        said.append(why.against_the_rest(weighed, terms.tricks))
        advice = replace(advice, predict=weighed[0].move, predictions=_prospects(weighed, int))
    if weighed := adviser.shows():
        shows, reason = (
            _prospects(weighed, adviser.communication),
            why.against_the_rest(weighed, _shown),
        )
        if best := shows[0].choice:
            facts = [*why.checked(why.on_showing(deal, best), adviser.trial.table)]
            suit = deal.edition.suit(best.card[0])
            telling = say("advice.tells", card=best.card, suit=suit) if facts else None
            reason = together(*facts, telling, reason, _doubt(deal, seat, terrain))
        said.append(reason)
        advice = replace(advice, show=best, shows=shows)
    if fitting.seat == seat:
        weighed = adviser.cards()
        cards = _prospects(weighed, DECK.__getitem__)
        facts = [*why.checked(why.on_card(deal, seat, hand, cards[0].choice), adviser.trial.table)]
        reason = why.against_the_rest(weighed, DECK.__getitem__)
        said.append(together(*facts, *why.next_trick(deal, seat, weighed[0]), reason))
        advice = replace(advice, play=cards[0].choice, cards=cards)
    if said:
        said += _assumed(deal, seat, terrain)
    else:
        said.append(say("advice.wait", turn=deal.player(fitting.seat), player=deal.player(seat)))
    return replace(advice, why=tuple(map(Sentence, said)))


def _shown(card: int) -> Argument:
    return say("advice.silence") if card == NOTHING else say("advice.shown", card=DECK[card])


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
            yield say("advice.unknown-prediction", owner=deal.player(task.owner), most=deal.tricks)
