"""A deal: the hands, the mission, and whatever has been settled or played so far.

The checks below the class run in the order in which faults are reported. Whether the cards played
and shown are legal is for the referee.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace

from crew.model.cards import (
    ALL_CARDS,
    BIT,
    INDEX,
    UNKNOWN,
    Card,
    CardSet,
    card_set,
    cards_in,
    known_set,
)
from crew.model.english import count_of, listing, suggestion
from crew.model.errors import DealError, Place
from crew.model.missions.allocation import Draft
from crew.model.missions.editions import Edition, GameName, edition_of
from crew.model.missions.logbooks import Mission, logbook_page
from crew.model.missions.objectives import NOBODY, Table
from crew.model.missions.special_rules import SpecialRule, special_rule
from crew.model.missions.task_cards import cards_by_id
from crew.model.missions.tokens import token_words
from crew.model.piles import check_piles, with_piles_sorted
from crew.model.setup import OMEGA, READINGS, TOKENS, Communication, HouseRule, Pile, Signal, Task
from crew.model.unseen import WHOLE_DECKS, deck_in_play

MOST_OBJECTIVES = 100
MOST_NAME = 200
# A `Deal` is frozen, even while it is being built.
_set_field = object.__setattr__


@dataclass(frozen=True, slots=True)
class Deal:
    """What is stated is fixed; what is left open, the crew chooses.

    A `Deal` is always valid: building one raises `DealError` otherwise. Building it also sorts
    the hands, fills in `leader`, and lays the mission's tokens on tasks that have none. Use
    `dataclasses.replace` for a variation. docs/format.md describes each field.

    A card that is not known is "?". Whether any full deal fits such a one is not checked here.

    Only the attributes that docs/library.md lists are promised; the others are internal.
    """

    hands: tuple[tuple[Card, ...], ...]
    tasks: tuple[Task, ...] = ()
    _: KW_ONLY
    game: GameName = "planet-nine"
    names: tuple[str, ...] = ()
    leader: int | None = None
    mission: int | None = None
    roles: tuple[int, ...] = ()
    distress: bool | Signal = False
    handover: bool = False
    covers: Mapping[Card, Card] = field(default_factory=dict, hash=False)
    draws: tuple[Card, ...] = ()
    played: tuple[Card, ...] = ()
    communications: tuple[Communication, ...] = ()
    objectives: tuple[HouseRule, ...] = ()
    rules: tuple[str, ...] = ()
    id: str | int | None = None
    unseen: tuple[Card, ...] = ()
    piles: tuple[Pile, ...] = ()
    # Otherwise an R4 that no hand lists is the leader's.
    any_leader: bool = field(default=False, repr=False)
    # A reader sets this if it took the players of some cards from the order of `played`.
    order_assumed: bool = field(default=False, repr=False, compare=False)

    # Worked out once, since every question about the deal needs them.
    commander: int = field(init=False, repr=False, compare=False)
    tricks: int = field(init=False, repr=False, compare=False)
    hidden: bool = field(default=False, init=False, repr=False, compare=False)
    held: tuple[CardSet, ...] = field(init=False, repr=False, compare=False)  # the listed cards
    deck: CardSet = field(init=False, repr=False, compare=False)
    edition: Edition = field(init=False, repr=False, compare=False)
    logbook_page: Mission = field(init=False, repr=False, compare=False)
    special: SpecialRule = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        _settle(self)

    @property
    def seats(self) -> int:
        """The number of hands. JARVIS has one."""
        return len(self.hands)

    @property
    def jarvis(self) -> int | None:
        """JARVIS's seat, in a game for two."""
        return self.holder(next(iter(self.covers))) if self.covers else None

    def holder(self, card: Card) -> int:
        """The seat that was dealt `card`. Raises `ValueError` if no hand lists it."""
        for seat, hand in enumerate(self.hands):
            if card in hand and card != UNKNOWN:
                return seat
        raise ValueError(f"no hand lists {card}" if self.hidden else f"nobody holds {card}")

    @property
    def refilled(self) -> Card | None:
        """The top of the column that lost an unknown card in the draw, if `covers` tells.

        `covers` then has the card that arrived there, which JARVIS was not dealt face down.
        """
        jarvis = self.jarvis
        if jarvis is None or len(self.draws) != self.seats or UNKNOWN not in self.hands[jarvis]:
            return None
        arrived = self.draws[jarvis - 1]
        # JARVIS may have been dealt it face up, and passed it in a distress signal.
        passed = isinstance(self.distress, Signal) and arrived in self.distress.cards
        if arrived == UNKNOWN or (arrived in self.hands[jarvis] and not passed):
            return None
        return next((top for top, under in self.covers.items() if under == arrived), None)

    def name(self, seat: int) -> str:
        if self.names:
            return self.names[seat]
        return self.edition.dummy if seat == self.jarvis else f"Player {seat + 1}"

    @property
    def table(self) -> Table:
        return Table(len(self.hands), self.tricks, self.commander, self.deck)

    @property
    def draft(self) -> Draft:
        page, seats = self.logbook_page, len(self.hands)
        handing = page.handover and seats == 5
        return Draft(page.allocation, self.tasks, seats, self.commander, handing, self.handover)

    @property
    def collector(self) -> int:
        """The seat that mission 46 singles out. A distress signal does not change it."""
        card = self.special.collector
        return (self.holder(card) + 1) % self.seats if card else NOBODY

    @property
    def draw_open(self) -> bool:
        """Whether the mission has a draw that the deal does not state."""
        return self.special.draw and not self.draws

    @property
    def begun(self) -> bool:
        return bool(self.played or self.communications)

    def before(self, index: int) -> "Deal":
        """The deal just before `played[index]`, or before the pile that it is in."""
        trick = index // self.seats + 1
        if any(pile.trick == trick for pile in self.piles):
            index -= index % self.seats
        return replace(
            self,
            played=self.played[:index],
            piles=tuple(pile for pile in self.piles if pile.trick < trick),
            communications=tuple(shown for shown in self.communications if shown.trick <= trick),
        )

    def open_choices(self) -> list[str]:
        """What the deal leaves open that must be settled before the first card."""
        missing = []
        if unowned := [task.name for task in self.tasks if task.owner is None]:
            missing.append(f"the owner of {listing(unowned)}")
        if self.special.roles and not self.roles and not self.tasks:
            missing.append(
                "the chosen player" if self.special.roles == 1 else "the two chosen players"
            )
        if self.distress is True:
            missing.append("the cards of the distress signal, if it was given")
        if self.handover:
            missing.append("the owners after the hand-over")
        if self.draw_open and len(self.played) > self.seats:
            missing.append("the cards drawn after trick 1")
        return missing


def expect_deal(value: object) -> Deal:
    """For the questions that need every card."""
    deal = expect_any_deal(value)
    if deal.hidden:
        gap, place = _first_gap(deal)
        raise DealError(
            f"this question needs every card, but {gap}; "
            "only solve, check, review and advise take unknown cards",
            place,
        )
    return deal


def _first_gap(deal: Deal) -> tuple[str, Place]:
    for seat, hand in enumerate(deal.hands):
        if UNKNOWN in hand:
            cards = count_of(hand.count(UNKNOWN), "unknown card")
            return f"{deal.name(seat)} has {cards}", ("hands", seat)
    if isinstance(deal.distress, Signal) and UNKNOWN in deal.distress.cards:
        return "a card of the distress signal is unknown", ("distress",)
    if UNKNOWN in deal.draws:
        return "a card of the draw is unknown", ("draws",)
    trick = deal.piles[0].trick
    return f"the order of trick {trick} is unknown", ("played", (trick - 1) * deal.seats)


def expect_any_deal(value: object) -> Deal:
    """For the library's entrances, which say what to pass."""
    if not isinstance(value, Deal):
        raise TypeError(
            f"expected a Deal, not {type(value).__name__}; crew.load(path) reads one from a file, "
            "and crew.parse(text) from text or JSON"
        )
    return value


def _expect(values: Iterable[object], kind: type, name: str) -> None:
    for number, value in enumerate(values):
        if not isinstance(value, kind):
            found = f"not {type(value).__name__}"
            raise TypeError(f"{name}[{number}] must be a crew.{kind.__name__}, {found}")


def _settle(deal: Deal) -> None:
    """Raises `DealError` for the first fault."""
    _set_field(deal, "edition", edition_of(deal.game))
    _settle_hands(deal)
    if deal.id is not None and type(deal.id) not in (str, int):
        raise DealError("an id is text or a whole number", ("id",))
    if deal.covers:
        _check_columns(deal)
    _set_field(deal, "covers", dict(deal.covers))
    _settle_commander(deal)
    _settle_mission(deal)
    _settle_tasks(deal)
    for name, check in _OPTIONAL:
        value = getattr(deal, name)
        if not isinstance(value, (tuple, bool, Signal)):
            _set_field(deal, name, tuple(value))
        if value:
            check(deal)
    if not deal.handover:
        _check_owners(deal)
    if deal.piles != ():
        _settle_piles(deal)


def _check_seat(deal: Deal, seat: object, what: str, place: Place) -> None:
    if type(seat) is not int or not 0 <= seat < len(deal.hands):
        seats = f"the seats are 0 to {len(deal.hands) - 1}"
        raise DealError(f"{what} is seat {seat!r}, but {seats}", place)


def _check_card(card: object, place: Place) -> None:
    if not isinstance(card, str) or card not in BIT:
        known = "cards are P, B, G or Y with 1-9, and R1-R4"
        raise DealError(f"{card!r:.40} is not a card; {known}", place)


def _check_dealt(deal: Deal, card: str, place: Place) -> None:
    _check_card(card, place)
    if not BIT[card] & deal.deck:
        where = "not in the deck" if deal.hidden else "in nobody's hand"
        raise DealError(f"{card} is {where}", place)


def _is_unlisted(deal: Deal, card: Card) -> bool:
    return not BIT[card] & sum(deal.held)


def _settle_hands(deal: Deal) -> None:
    seats = len(deal.hands)
    if not 3 <= seats <= 5:
        two = f"; two players add a third hand for {deal.edition.dummy}" if seats == 2 else ""
        raise DealError(f"a deal has 3 to 5 hands, not {seats}{two}", ("hands",))
    _settle_names(deal)
    try:
        hands = tuple([tuple(sorted(hand, key=INDEX.__getitem__)) for hand in deal.hands])
    except (KeyError, TypeError):
        _settle_unknown_hands(deal)
        return
    if deal.unseen != () or deal.any_leader:
        _set_field(deal, "unseen", ())
        _set_field(deal, "any_leader", False)
    _set_field(deal, "hands", hands)
    held = tuple([sum(map(BIT.__getitem__, hand)) for hand in hands])
    sizes = [len(hand) for hand in hands]
    # A card that is added twice carries over, which loses a bit.
    if sum(held).bit_count() != sum(sizes):
        _refuse_duplicate(deal)
    _set_field(deal, "held", held)
    _set_field(deal, "deck", sum(held))
    _set_field(deal, "tricks", min(sizes))
    if not deal.tricks or sum(sizes) > seats * deal.tricks + 1:
        _refuse_uneven(deal, sizes)


def _settle_unknown_hands(deal: Deal) -> None:
    """Apart from `_settle_hands`, so that an ordinary deal pays nothing for it."""
    for seat, hand in enumerate(deal.hands):
        for card in hand:
            if card != UNKNOWN:
                _check_card(card, ("hands", seat))
    _refuse_duplicate(deal)
    held, sizes = [known_set(hand) for hand in deal.hands], [len(hand) for hand in deal.hands]
    _set_field(deal, "hidden", True)
    _set_field(deal, "tricks", min(sizes))
    if not deal.tricks or sum(sizes) > len(sizes) * deal.tricks + 1:
        _refuse_uneven(deal, sizes)
    unseen = tuple(deal.unseen)
    for card in unseen:
        _check_card(card, ("unseen",))
    deck = deck_in_play(sum(sizes), sum(held), card_set(unseen), _named_cards(deal))
    if not BIT["R4"] & deck & ~sum(held):
        _set_field(deal, "any_leader", False)
    elif deal.leader is None:
        raise DealError("no hand lists R4, so the deal must name its leader", ("leader",))
    elif not deal.any_leader:
        _check_leader_holds_r4(deal, deal.leader)
        held[deal.leader] |= BIT["R4"]
    hands = [
        (*cards_in(cards), *[UNKNOWN] * (size - cards.bit_count()))
        for cards, size in zip(held, sizes, strict=True)
    ]
    _set_field(deal, "hands", tuple(hands))
    _set_field(deal, "hidden", deck != sum(held))  # R4 may have been the only unknown card
    _set_field(deal, "held", tuple(held))
    _set_field(deal, "deck", deck)
    _set_field(deal, "unseen", () if deck in WHOLE_DECKS else tuple(cards_in(deck & ~sum(held))))


def _named_cards(deal: Deal) -> CardSet:
    """The cards that are mentioned outside the hands. Faults in those fields come later."""
    for name in ("tasks", "played", "draws", "communications"):
        _set_field(deal, name, tuple(getattr(deal, name)))
    passed = deal.distress.cards if isinstance(deal.distress, Signal) else ()
    cards = [getattr(each, "card", "") for each in (*deal.tasks, *deal.communications)]
    cards += [*deal.played, *passed, *deal.draws]
    return card_set(card for card in cards if isinstance(card, str) and card in BIT)


def _check_leader_holds_r4(deal: Deal, leader: int) -> None:
    _check_seat(deal, leader, "the leader", ("leader",))
    hand, title = deal.hands[leader], deal.edition.commander
    if any(top in hand for top in deal.covers if top != UNKNOWN):
        raise DealError(f"{deal.edition.dummy} cannot be the {title}", ("leader",))
    if UNKNOWN not in hand:
        raise DealError(
            f"no hand lists R4, so it is the {title}'s, "
            f"but {_plain_name(deal, leader)} has no unknown card",
            ("leader",),
        )


def _plain_name(deal: Deal, seat: int) -> str:
    """A name that does not rely on the columns, which are checked later."""
    return deal.names[seat] if deal.names else f"Player {seat + 1}"


def _refuse_duplicate(deal: Deal) -> None:
    holders: dict[str, int] = {}
    for seat, hand in enumerate(deal.hands):
        for card in hand:
            if card in holders and card != UNKNOWN:
                first, second = _plain_name(deal, holders[card]), _plain_name(deal, seat)
                to = first if holders[card] == seat else f"{first} and to {second}"
                raise DealError(f"{card} is dealt twice, to {to}", ("hands", seat))
            holders[card] = seat


def _refuse_uneven(deal: Deal, sizes: Sequence[int]) -> None:
    if not min(sizes):
        seat = sizes.index(0)
        raise DealError(f"{_plain_name(deal, seat)} has no cards", ("hands", seat))
    usual = sorted(sizes)[len(sizes) // 2]
    odd = max(range(len(sizes)), key=lambda seat: abs(sizes[seat] - usual))
    counts = listing(f"{_plain_name(deal, seat)} has {size}" for seat, size in enumerate(sizes))
    message = f"the hands are uneven: {counts}; only one hand may have one card more"
    absent = [] if deal.hidden else cards_in(ALL_CARDS & ~deal.deck)
    if 0 < len(absent) <= 5:
        message += f" (not dealt: {' '.join(absent)})"
    raise DealError(message, ("hands", odd))


def check_name(name: str, place: Place = ()) -> None:
    if len(name) > MOST_NAME:
        found = f"{name[:40] + '...'!r} has {len(name)}"
        raise DealError(f"a name has at most {MOST_NAME} characters, but {found}", place)


def _settle_names(deal: Deal) -> None:
    names = tuple(deal.names)
    _set_field(deal, "names", names)
    if names and len(names) != len(deal.hands):
        raise DealError(f"{count_of(len(names), 'name')} for {len(deal.hands)} hands", ("names",))
    for seat, name in enumerate(names):
        if not isinstance(name, str) or not name.strip():
            raise DealError(f"seat {seat} needs a name that is not blank", ("names", seat))
        check_name(name, ("names", seat))
        if name in names[:seat]:
            raise DealError(f"two players are called {name}", ("names", seat))


def _face_down(deal: Deal) -> list[Card]:
    """The known cards that JARVIS was dealt face down."""
    refilled = None
    if deal.hidden and deal.covers and any(next(iter(deal.covers)) in hand for hand in deal.hands):
        refilled = deal.refilled
    return [under for top, under in deal.covers.items() if under != UNKNOWN and top != refilled]


def _check_columns(deal: Deal) -> None:
    place, dummy = ("covers",), deal.edition.dummy
    if UNKNOWN in deal.covers:
        raise DealError("the top of a column lies face up, so it cannot be unknown", place)
    cards = [*deal.covers, *_face_down(deal)]
    for card in cards:
        _check_dealt(deal, card, place)
        if cards.count(card) > 1:
            raise DealError(f"{card} is in {dummy}'s columns twice", place)
    if len(deal.hands) != 3:
        raise DealError(f"{dummy} joins two players, so a deal with columns has three hands", place)
    hand = next((hand for hand in deal.hands if cards[0] in hand), ())
    if strays := [card for card in cards if card not in hand]:
        raise DealError(f"{dummy}'s columns must lie in one hand, but not {listing(strays)}", place)
    if (unknown := 2 * len(deal.covers) - len(cards)) != hand.count(UNKNOWN):
        columns_have = f"{dummy}'s columns have {count_of(unknown, 'unknown card')}"
        raise DealError(f"{columns_have}, but its hand has {hand.count(UNKNOWN)}", place)
    if "R4" in hand:
        raise DealError(f"R4 is among {dummy}'s cards, but it is always dealt to a human", place)
    if deal.deck in WHOLE_DECKS:
        columns = 7 if deal.deck == ALL_CARDS else 5
        if not 2 * len(deal.covers) == len(hand) == 2 * columns:
            found = f"{count_of(len(deal.covers), 'column')} and {len(hand)} cards"
            raise DealError(f"{dummy} has {columns} columns of two cards, not {found}", place)


def _settle_commander(deal: Deal) -> None:
    if deal.leader is None:
        if not deal.deck & BIT["R4"]:
            raise DealError("nobody holds R4, so the deal must name its leader", ("leader",))
        _set_field(deal, "leader", deal.holder("R4"))
    _check_seat(deal, deal.leader, "the leader", ("leader",))
    if deal.covers and deal.leader == deal.jarvis and deal.deck in WHOLE_DECKS:
        raise DealError(f"{deal.edition.dummy} cannot be the {deal.edition.commander}", ("leader",))
    _set_field(deal, "commander", deal.leader)


def _settle_mission(deal: Deal) -> None:
    page = logbook_page(deal.game, deal.mission)
    _set_field(deal, "logbook_page", page)
    _set_field(deal, "special", special_rule(page.special))
    if (card := deal.special.collector) and not deal.deck & BIT[card]:
        raise DealError(f"mission {deal.mission} needs {card} to find its collector", ("mission",))
    if card and _is_unlisted(deal, card):
        announced = f"in mission {deal.mission} the holder of {card} says so"
        raise DealError(f"{announced}; list {card} in that hand", ("mission",))
    if deal.special.draw and deal.tricks < 2:
        raise DealError(f"mission {deal.mission} needs two tricks or more", ("mission",))


def _settle_tasks(deal: Deal) -> None:
    _set_field(deal, "tasks", tuple(deal.tasks))
    _expect(deal.tasks, Task, "tasks")
    if deal.edition.task_cards:
        _settle_task_cards(deal)
        return
    seen: set[str] = set()
    for number, task in enumerate(deal.tasks):
        place = ("tasks", number)
        if task.id or task.prediction is not None:
            raise DealError("a task with an id or a prediction needs the game deep-sea", place)
        _check_dealt(deal, task.card, place)
        if task.card[0] == "R":
            raise DealError(f"{task.card} is a rocket, and a rocket is never a task", place)
        if task.card in seen:
            raise DealError(f"{task.card} is a task twice", place)
        seen.add(task.card)
        if task.owner is not None:
            _check_seat(deal, task.owner, "the task's owner", place)
        if task.token is not None:
            if task.token not in TOKENS:
                known = f"tokens are 1 to 5, {OMEGA} and > to >>>>"
                raise DealError(f"{task.token!r:.40} is not a token; {known}", place)
            if task.token in seen:
                raise DealError(f"token {task.token} is used twice", place)
            seen.add(task.token)
    if deal.mission:
        _fit_tasks_to_mission(deal)


def _settle_task_cards(deal: Deal) -> None:
    known, named = cards_by_id(), deal.logbook_page.task_ids
    if not deal.tasks:
        _set_field(deal, "tasks", tuple(Task(id=name) for name in named))
    seen: set[str] = set()
    for number, task in enumerate(deal.tasks):
        place = ("tasks", number)
        if task.card or task.token is not None:
            raise DealError("a Deep Sea task has an id such as win-p3, and no card or token", place)
        if not isinstance(task.id, str) or task.id not in known:
            from crew.model.missions.task_search import near_misses  # slow to load

            raise DealError(f"there is no task {task.id!r:.60}{near_misses(str(task.id))}", place)
        if task.id in seen:
            raise DealError(f"{task.id} is a task twice", place)
        seen.add(task.id)
        if task.owner is not None:
            _check_seat(deal, task.owner, "the task's owner", place)
        if task.owner == deal.commander and known[task.id].not_captain:
            raise DealError(
                f"{deal.name(deal.commander)} is the captain, so cannot take {task.id}", place
            )
        if task.prediction is not None and not known[task.id].predicts:
            raise DealError(f"{task.id} takes no prediction", place)
        guess = 0 if task.prediction is None else task.prediction
        if type(guess) is not int or not 0 <= guess <= deal.tricks:
            raise DealError(f"a prediction is 0 to {deal.tricks} tricks, not {guess!r:.20}", place)
    if named and {task.id for task in deal.tasks} != set(named):
        raise DealError(f"mission {deal.mission} has the tasks {listing(named)}", ("mission",))


def _fit_tasks_to_mission(deal: Deal) -> None:
    page, tasks = deal.logbook_page, deal.tasks
    if len(tasks) != page.tasks:
        wanted = count_of(page.tasks, "task")
        place = ("tasks", page.tasks) if len(tasks) > page.tasks else ("mission",)
        raise DealError(f"mission {deal.mission} has {wanted}, not {len(tasks)}", place)
    tokens = [task.token for task in tasks if task.token]
    if not tokens:
        marked = [replace(t, token=token) for t, token in zip(tasks, page.tokens, strict=False)]
        _set_field(deal, "tasks", (*marked, *tasks[len(marked) :]))
    elif sorted(tokens) != sorted(page.tokens):
        strays = [i for i, task in enumerate(tasks) if task.token not in (None, *page.tokens)]
        message = f"mission {deal.mission} has {token_words(page.tokens)}, but the tasks have "
        place = ("tasks", strays[0]) if strays else ("mission",)
        raise DealError(message + token_words(tokens), place)


def _check_owners(deal: Deal) -> None:
    if any(task.owner is None for task in deal.tasks) and not deal.draft.splits():
        stated = [i for i, task in enumerate(deal.tasks) if task.owner is not None]
        last = max(stated, default=len(deal.tasks) - 1)
        fault = (
            "the stated owners cannot come about" if stated else "the tasks cannot be shared out"
        )
        raise DealError(
            f"{fault}: {deal.draft.words(deal.name)}; state every owner to solve another split",
            ("tasks", last),
        )


def _check_roles(deal: Deal) -> None:
    place, wanted = ("roles",), deal.special.roles
    if len(deal.roles) != wanted:
        subject = f"mission {deal.mission}" if deal.mission else "a deal without a mission"
        found = f"{count_of(wanted, 'chosen player')}, not {len(deal.roles)}"
        raise DealError(f"{subject} has {found}", place)
    for seat in deal.roles:
        _check_seat(deal, seat, "the chosen player", place)
    if deal.roles == (deal.commander,):
        raise DealError(
            f"in mission {deal.mission} the commander chooses another player, "
            f"but {deal.name(deal.commander)} is the commander",
            place,
        )
    if deal.special.silent and deal.jarvis in deal.roles:
        never = f"{deal.edition.dummy} never communicates"
        raise DealError(
            f"{never}, so the silent player of mission {deal.mission} is a person", place
        )
    if len(set(deal.roles)) != wanted:
        raise DealError(f"mission {deal.mission} needs two different players", place)


def _check_one_each(deal: Deal, cards: Sequence[str], what: str, place: Place) -> None:
    if len(cards) != deal.seats:
        raise DealError(f"{what} takes one card a seat: {deal.seats}, not {len(cards)}", place)
    for card in cards:
        if card == UNKNOWN:
            _set_field(deal, "hidden", True)
        else:
            _check_dealt(deal, card, place)


def _may_be_dealt(deal: Deal, seat: int, card: Card) -> bool:
    hand = deal.hands[seat]
    return card in hand or (UNKNOWN in hand and _is_unlisted(deal, card))


def _check_signal(deal: Deal) -> None:
    signal, place = deal.distress, ("distress",)
    if signal is True:
        return
    if not isinstance(signal, Signal) or signal.direction not in ("left", "right"):
        raise DealError("a distress signal goes left or right", place)
    _set_field(deal, "distress", Signal(signal.direction, tuple(signal.cards)))
    _check_one_each(deal, signal.cards, "the distress signal", place)
    dummy, jarvis = deal.edition.dummy, deal.jarvis
    for seat, card in enumerate(signal.cards):
        if card == UNKNOWN:
            if jarvis in (seat, (seat + signal.step) % deal.seats):
                which = f"the card that {dummy} {'passes' if seat == jarvis else 'gets'}"
                raise DealError(f"{which} lies face up, so it cannot be unknown", place)
            continue
        if card not in deal.hands[seat] and not (
            seat != jarvis and _may_be_dealt(deal, seat, card) and signal.cards.count(card) == 1
        ):
            raise DealError(f"{deal.name(seat)} cannot pass {card} without being dealt it", place)
        if card[0] == "R":
            raise DealError(f"{deal.edition.rocket}s cannot be passed, and {card} is one", place)
        if seat == jarvis and card in _face_down(deal):
            raise DealError(f"{dummy} cannot pass {card}, which lies face down", place)


def _check_handover(deal: Deal) -> None:
    if not deal.edition.handover:
        raise DealError(f"{deal.edition.title} has no hand-over", ("handover",))
    if deal.seats != 5:
        raise DealError("only five players may hand a task over", ("handover",))
    if deal.mission and not deal.logbook_page.handover:
        raise DealError(f"mission {deal.mission} allows no hand-over", ("handover",))
    _check_owners(deal)


def _may_hold(deal: Deal, seat: int, card: str) -> bool:
    """Whether `seat` can hold `card` once the distress signal is over."""
    signal = deal.distress
    if isinstance(signal, Signal) and card in signal.cards:
        return (signal.cards.index(card) + signal.step) % deal.seats == seat
    if isinstance(signal, Signal):
        steps = [signal.step] if signal.cards[(seat - signal.step) % deal.seats] == UNKNOWN else []
    else:
        steps = [1, -1] if signal else []
    givers = [] if card[0] == "R" else [(seat - step) % deal.seats for step in steps]
    return any(_may_be_dealt(deal, each, card) for each in (seat, *givers))


def _check_draws(deal: Deal) -> None:
    place = ("draws",)
    if not deal.special.draw:
        raise DealError("only mission 12 has a draw", place)
    _check_one_each(deal, deal.draws, "the draw", place)
    face_down, refilled = _face_down(deal), deal.refilled
    for seat, card in enumerate(deal.draws):
        if card == UNKNOWN:
            continue
        if not _may_hold(deal, seat, card) or deal.draws.count(card) > 1:
            raise DealError(f"{card} cannot be drawn from {deal.name(seat)}, who lacks it", place)
        passed = isinstance(deal.distress, Signal) and card in deal.distress.cards
        if _is_unlisted(deal, card) and not passed:
            continue
        if (seat == deal.jarvis) != (card in face_down):
            raise DealError(f"the draw takes one of JARVIS's face-down cards, not {card}", place)
        if seat == deal.jarvis and refilled:
            raise DealError(f"the draw took the card under {refilled}, which is not {card}", place)


def _check_set_up(deal: Deal, place: Place) -> None:
    if missing := deal.open_choices():
        raise DealError(f"play has begun, so the deal must state {listing(missing)}", place)


def _check_played(deal: Deal) -> None:
    for index, card in enumerate(deal.played):
        _check_card(card, ("played", index))
        if deal.hidden:
            _check_dealt(deal, card, ("played", index))
    _check_set_up(deal, ("played",))


def _settle_piles(deal: Deal) -> None:
    piles = tuple(deal.piles)
    _expect(piles, Pile, "piles")
    check_piles(piles, deal.played, deal.seats)
    _set_field(deal, "piles", tuple(sorted(piles, key=lambda pile: pile.trick)))
    _set_field(deal, "played", with_piles_sorted(piles, deal.played, deal.seats))
    _set_field(deal, "hidden", deal.hidden or bool(piles))


def _check_communications(deal: Deal) -> None:
    _expect(deal.communications, Communication, "communications")
    reached = len(deal.played) // deal.seats + 1
    for number, shown in enumerate(deal.communications):
        place = ("communications", number)
        _check_seat(deal, shown.seat, "the player who shows a card", place)
        _check_card(shown.card, place)
        if deal.hidden:
            _check_dealt(deal, shown.card, place)
        if shown.mark not in (None, "highest", "lowest", "only"):
            raise DealError("a shown card is marked highest, lowest or only", place)
        if type(shown.trick) is not int or not 1 <= shown.trick <= reached:
            message = f"a card is shown before trick {shown.trick!r:.20}"
            raise DealError(f"{message}, but play has only reached trick {reached}", place)
        if shown.trick > 1 and deal.draw_open:
            raise DealError("a card is shown after the draw, so state the cards drawn", place)
    _check_set_up(deal, ("communications", 0))


def _settled_house_rule(deal: Deal, rule: HouseRule, place: Place) -> HouseRule:
    if rule.count not in ("tricks", "leads", "cards"):
        raise DealError("an objective counts tricks, leads or cards", place)
    if rule.than is not None:
        _check_seat(deal, rule.than, "the player to compare with", place)
        if rule.seat in (None, rule.than):
            raise DealError("an objective that compares names two different players", place)
    if rule.seat is not None:
        _check_seat(deal, rule.seat, "the objective's player", place)
    if rule.count == "cards" and (rule.seat is None or rule.tricks or not rule.cards):
        raise DealError("an objective on captured cards names a player and the cards", place)
    for card in rule.cards:
        _check_card(card, place)
    for trick in rule.tricks:
        if type(trick) is not int or not 1 <= abs(trick) <= deal.tricks:
            raise DealError(f"there is no trick {trick!r:.20}; the deal has {deal.tricks}", place)
    bounds = [rule.at_least] if rule.at_most is None else [rule.at_least, rule.at_most]
    if any(type(bound) is not int or bound < 0 for bound in bounds) or bounds != sorted(bounds):
        raise DealError("an objective's bounds are whole numbers from 0, the lower first", place)
    cards = tuple(cards_in(card_set(rule.cards)))
    tricks = tuple(sorted(set(rule.tricks), key=lambda trick: (trick < 0, trick)))
    return replace(rule, cards=cards, tricks=tricks)


def _settle_objectives(deal: Deal) -> None:
    if len(deal.objectives) > MOST_OBJECTIVES:
        raise DealError(f"a deal has at most {MOST_OBJECTIVES} objectives", ("objectives",))
    _expect(deal.objectives, HouseRule, "objectives")
    rules = enumerate(deal.objectives)
    _set_field(
        deal, "objectives", tuple(_settled_house_rule(deal, r, ("objectives", i)) for i, r in rules)
    )


def _settle_rules(deal: Deal) -> None:
    for number, rule in enumerate(deal.rules):
        if not isinstance(rule, str) or rule not in READINGS:
            hint = suggestion(str(rule), READINGS) or f"; the readings are {listing(READINGS)}"
            raise DealError(f"there is no rule {rule!r:.40}{hint}", ("rules", number))
    _set_field(deal, "rules", tuple(rule for rule in READINGS if rule in deal.rules))


_OPTIONAL = (
    ("roles", _check_roles),
    ("distress", _check_signal),
    ("handover", _check_handover),
    ("draws", _check_draws),
    ("played", _check_played),
    ("communications", _check_communications),
    ("objectives", _settle_objectives),
    ("rules", _settle_rules),
)
