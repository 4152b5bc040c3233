"""Is a set-up one that the table could have reached from this deal?"""

from collections.abc import Sequence
from dataclasses import replace

from crew.model.deal import Deal
from crew.model.english import listing
from crew.model.errors import DealError, IllegalPlay
from crew.model.missions.task_cards import cards_by_id
from crew.model.position import Position
from crew.model.setup import Communication, Handover, Setup, Signal


def silent_player(deal: Deal, shown: Sequence[Communication]) -> tuple[int, ...]:
    """A player for mission 11's role: one who has `shown` no card, and if possible not R4's."""
    talkers = [each.seat for each in shown]
    people = [seat for seat in range(deal.seats) if seat != deal.jarvis]
    return (min(people, key=lambda seat: (seat in talkers, seat == deal.commander)),)


def expect_set_up(deal: Deal) -> Deal:
    """Raises `DealError` if a choice that the play depends on is still open."""
    if missing := deal.open_choices():
        message = f"the set-up is still open; the deal must state {listing(missing)}"
        raise DealError(message, (), "set-up-open")
    return deal


def with_setup(deal: Deal, setup: Setup) -> Deal:
    """`deal` with every choice of `setup` stated."""
    tokens = deal.tokens
    if deal.tokens_open:
        kept = [task.token for task in deal.tasks] == [task.token for task in setup.tasks]
        tokens = "unchanged" if kept else "changed"
    return replace(
        deal,
        tasks=setup.tasks,
        roles=setup.roles,
        distress=setup.distress or False,
        draws=setup.draws,
        handover=setup.handover or False,
        tokens=tokens,
    )


def _foul(message: str) -> IllegalPlay:
    return IllegalPlay(message, "set-up")


def check_setup(deal: Deal, setup: Setup) -> None:
    """Raises `IllegalPlay` unless `setup` is legal and agrees with all that `deal` states."""
    if not isinstance(setup, Setup):
        raise TypeError(f"expected a Setup, such as result.setup, not {type(setup).__name__}")
    made = deal.handover if isinstance(deal.handover, Handover) else None
    if made and setup.handover not in (None, made):
        raise _foul("the hand-over has been made, and there is only one")
    if setup.tasks is not deal.tasks or setup.handover != made:
        if [task.name for task in setup.tasks] != [task.name for task in deal.tasks]:
            raise _foul("the set-up has other tasks than the deal")
        _check_tokens(deal, setup)
        _check_owners(deal, replace(setup, handover=None) if made else setup)
        for stated, task in zip(deal.tasks, setup.tasks, strict=True):
            if stated.prediction not in (None, task.prediction):
                raise _foul("the set-up changes a stated prediction")
    elif not deal.played and any(task.owner is None for task in setup.tasks):
        raise _foul("every task needs an owner")
    if setup.roles or deal.roles or (deal.special.roles and not deal.tasks):
        _check_roles(deal, setup.roles)
    if setup.distress or deal.distress:
        _check_signal(deal, setup.distress)
    if setup.draws or deal.draws:
        check_draws(deal, setup)


def _check_tokens(deal: Deal, setup: Setup) -> None:
    pairs = zip(deal.tasks, setup.tasks, strict=True)
    changed = [(old.token, new.token) for old, new in pairs if old.token != new.token]
    if not changed:
        return
    exchanged = len(changed) == 2 and changed[0] == changed[1][::-1]
    change = sum(token is not None for token in changed[0])
    if not exchanged or not deal.tokens_open or deal.special.token_change != change:
        raise _foul("the mission does not allow this change of tokens")


def _check_owners(deal: Deal, setup: Setup) -> None:
    final = [task.owner for task in setup.tasks]
    stated = [task.owner for task in deal.tasks]
    drafted, handover = final[:], setup.handover
    if handover:
        allowed = deal.draft.handover_open or (None in stated and deal.draft.may_hand_over)
        if not allowed or not 0 <= handover.task < len(final):
            raise _foul("this task cannot be handed over")
        drafted[handover.task] = handover.giver
    if any(seat not in range(deal.seats) for seat in (*final, *drafted)):
        raise _foul("every task needs an owner")
    agreed = drafted if handover and deal.draft.handover_open else final
    if any(wanted not in (None, seat) for wanted, seat in zip(stated, agreed, strict=True)):
        raise _foul("the set-up changes a stated owner")
    if None in stated and not _reachable(deal, drafted):
        raise _foul(f"these owners cannot come about: {deal.draft.said(deal.player)}")


def owners_warning(deal: Deal) -> str | None:
    """Stated owners are final, but ones that the mission could not give may be a slip."""
    owners = [task.owner for task in deal.tasks]
    if not deal.mission or not owners or None in owners:
        return None
    if isinstance(made := deal.handover, Handover):
        owners[made.task] = made.giver
    if _reachable(deal, owners) or (deal.draft.handed_over and not isinstance(made, Handover)):
        return None
    return f"mission {deal.mission} could not have these owners: {deal.draft.said(deal.player)}"


def _reachable(deal: Deal, owners: list[int | None]) -> bool:
    counts = [owners.count((deal.commander + turn) % deal.seats) for turn in range(deal.seats)]
    even = max(counts) - min(counts) <= 1
    captains = [
        t.id for t, o in zip(deal.tasks, owners, strict=True) if t.id and o == deal.commander
    ]
    if any(cards_by_id()[name].not_captain for name in captains):
        return False
    match deal.logbook_page.allocation:
        case "draft":
            return even and counts == sorted(counts, reverse=True)
        case "draft-with-passing":
            return _drafted_with_passing(counts)
        case "hardest-first":
            cards = [cards_by_id()[task.id] for task in deal.tasks]
            allowed = {
                card.id: card.difficulty[deal.seats] for card in cards if not card.not_captain
            }
            hardest = max((allowed[name] for name in captains), default=0)
            return _drafted_with_passing(counts) and hardest == max(allowed.values(), default=0)
        case "without-captain":
            return not counts[0] and _drafted_with_passing(counts[1:])
        case "one-seat" | "two-seats" as allocation:
            return len(set(owners)) == (1 if allocation == "one-seat" else 2)
        case "free":
            return True
        case "distribution":
            return even
        case "decision":
            return len(owners) in counts[1:]


def _drafted_with_passing(counts: list[int]) -> bool:
    in_turn = counts == sorted(counts, reverse=True)
    return max(counts) - min(counts) <= 1 and (in_turn or sum(counts) < len(counts))


def _check_roles(deal: Deal, roles: tuple[int, ...]) -> None:
    if deal.roles and roles != deal.roles:
        raise _foul("the set-up changes the chosen player")
    seats = set(roles) & set(range(deal.seats))
    if deal.special.silent and deal.jarvis in roles:
        raise _foul(f"{deal.edition.dummy} cannot be the silent player")
    if not len(seats) == len(roles) == deal.special.roles or not all(
        map(deal.may_be_chosen, seats)
    ):
        raise _foul("the mission does not allow these chosen players")


def _check_signal(deal: Deal, signal: Signal | None) -> None:
    if deal.distress is not True:
        if signal != (deal.distress or None):
            raise _foul("the set-up's distress signal is not the deal's")
    elif signal:
        if len(signal.cards) != deal.seats or signal.direction not in ("left", "right"):
            raise _foul("in a distress signal everybody passes one card, left or right")
        for seat, card in enumerate(signal.cards):
            if card not in passable(deal, seat):
                raise _foul(f"{deal.name(seat)} cannot pass {card}")


def check_draws(deal: Deal, setup: Setup) -> None:
    if not deal.special.draw or len(setup.draws) != deal.seats:
        raise _foul("the mission has no such draw")
    if deal.draws and setup.draws != deal.draws:
        raise _foul("the set-up changes the stated draw")
    position = Position(deal, setup)
    for seat, card in enumerate(setup.draws):
        if card not in drawable(position, seat):
            raise _foul(f"{card} cannot be drawn from {deal.name(seat)}")


def passable(deal: Deal, seat: int) -> list[str]:
    return [
        card for card in deal.hands[seat] if card[0] != "R" and card not in deal.covers.values()
    ]


def drawable(position: Position, seat: int) -> list[str]:
    """The cards that mission 12 may draw from `seat`, given the position before trick 1."""
    if seat == position.deal.jarvis:
        return position.face_down
    shown = [c.card for c in position.deal.communications if (c.seat, c.trick) == (seat, 1)]
    return [card for card in position.hand(seat) if card not in shown]
