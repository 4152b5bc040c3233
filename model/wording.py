"""What a mission demands and how it was lost, in the table's words.

The `reason`, `words` and `text` fields of the answers are made of these clauses.
"""

from collections.abc import Collection, Sequence

from crew.model.cards import ALL_CARDS, RANK, SUIT, SUIT_NAMES, CardSet, card_set, cards_in, indices
from crew.model.deal import Deal
from crew.model.demands import demanded
from crew.model.english import amount_words, count_of, listing
from crew.model.missions.objectives import (
    ANY_SEAT,
    ANY_TRICK,
    Between,
    Captured,
    Compare,
    Count,
    Demand,
    Objective,
    Order,
    Place,
    Tricks,
    supplies,
)
from crew.model.missions.task_cards import cards_by_id
from crew.model.position import Position, Trick, as_trick
from crew.model.referee.judge import Loss
from crew.model.referee.scoresheet import Scoresheet
from crew.model.setup import ARROWS, NUMBERS, OMEGA, HouseRule, Player, Setup, Task

_ORDINALS = {"1": "first", "2": "second", "3": "third", "4": "fourth", "5": "fifth", OMEGA: "last"}

ORDER_ADVICE = "list each trick in the order played, or name its players"


def blocked_words(position: Position) -> str:
    """Mission 12: the player to follow in trick 1 holds only their stated draw in that suit."""
    deal, suit = position.deal, position.trick[0][0]
    card = next(card for card in position.hand(position.seat) if card[0] == suit)
    return (
        f"{deal.name(position.seat)} has no legal card: they must follow "
        f"{deal.edition.suit_name(suit)} with {card}, but {card} is to be drawn after trick 1"
    )


def card_set_words(cards: CardSet, rocket: str = "rocket") -> list[str]:
    """Whole suits and whole ranks by name, and the other cards one by one."""
    groups = [(SUIT_NAMES[suit], bits) for suit, bits in SUIT.items()]
    groups += [(f"{rank}s", bits) for rank, bits in RANK.items()]
    words, named = [], 0
    for word, bits in groups:
        if bits & cards == bits and bits & ~named:
            words.append(f"{rocket}s" if word == "rocket" else word)
            named |= bits
    return words + cards_in(cards & ~named)


def _player(deal: Deal, player: Player) -> str:
    return player if isinstance(player, str) else deal.name(player)


def house_rule_words(deal: Deal, rule: HouseRule) -> str:
    low, high = rule.at_least, rule.at_most
    amount = amount_words(low, high)
    who = "the crew" if rule.seat is None else _player(deal, rule.seat)
    cards = listing(card_set_words(card_set(rule.cards), deal.edition.rocket), "or")
    verb = {"tricks": "win", "leads": "lead", "cards": "capture"}[rule.count]
    noun = "card" if rule.count == "cards" else "trick"
    tricks = listing(
        "the last" if t == -1 else f"trick {t % (deal.tricks + 1)}" for t in rule.tricks
    )
    scope = f" {'from' if rule.count == 'cards' else 'with'} {cards}" if cards else ""
    scope += f" among {tricks}" if tricks else ""
    if rule.than is not None:
        rival = _player(deal, rule.than)
        if not low and not high:
            return (
                f"{who} must {verb} {'at least ' * (high is None)}as many {noun}s{scope} as {rival}"
            )
        margin = "" if (low, high) == (1, None) else f"{amount} "
        floor = "" if low else ", and no fewer"
        noun += "s" * (not margin or (high or low) > 1)
        return f"{who} must {verb} {margin}more {noun}{scope} than {rival}{floor}"
    noun += "s" * ((low if high is None else high) > 1)
    if rule.count == "tricks" and rule.seat is None and cards and not tricks:
        return f"{amount} {noun} {'may' if high == 0 else 'must'} be won with {cards}"
    return f"{who} must {verb} {amount} {noun}{scope}"


def demand_words(
    deal: Deal, demand: Demand, setup: Setup | None = None, among: Collection[Demand] = ()
) -> str:
    """What `demand` asks, as a clause.

    `setup` supplies the owners and tokens. `among` are the only demands that bind, if not all do.
    """
    if demand.kind == "objective":
        return house_rule_words(deal, deal.objectives[demand.number])
    if demand.kind == "special":
        return str(demanded(deal, demand, setup)).removesuffix(".")
    tasks = (setup or deal).tasks
    task = tasks[demand.number]
    who = "its owner" if task.owner is None else deal.name(task.owner)
    if task.id:
        guess = "" if task.prediction is None else f", {task.prediction}"
        return f"{who} must {cards_by_id()[task.id].text}{guess} ({task.id})"
    if demand.kind == "task":
        if task.owner is None:
            return f"{task.card} must be won by {who}"
        return f"{who} must win {task.card}"
    return _token_demand_words(tasks, demand.number, among)


def _token_demand_words(tasks: Sequence[Task], number: int, among: Collection[Demand]) -> str:
    card, token = tasks[number].card, tasks[number].token or ""
    if token in ARROWS:
        marked = [t for i, t in enumerate(tasks) if not among or Demand("token", i) in among]
        arrows = [task.card for arrow in ARROWS for task in marked if task.token == arrow]
        return f"{card} must keep its place in the order {', '.join(arrows)} (token {token})"
    rivals = [
        task.card
        for i, task in enumerate(tasks)
        if Demand("task", i) in among and not (task.token in NUMBERS and task.token <= token)
    ]
    gapless = token in NUMBERS and set(NUMBERS[: int(token)]) <= {task.token for task in tasks}
    if rivals and gapless:
        return f"{card} must be done no later than {listing(rivals)} (token {token})"
    return f"{card} must be the {_ORDINALS[token]} task done"


def kind_words(deal: Deal, cards: CardSet, count: int = 1) -> str:
    """What to call `count` of these cards: "pink card", "6s", "of P1 and B2"."""
    dealt = cards & deal.deck
    kinds = [(bits, f"{SUIT_NAMES[suit]} card") for suit, bits in SUIT.items() if suit != "R"]
    kinds += [(SUIT["R"], deal.edition.rocket), *((bits, str(n)) for n, bits in RANK.items())]
    for bits, noun in kinds:
        if cards == bits or (dealt and dealt == bits & deal.deck):
            return noun + "s" * (count != 1)
    return f"of {listing(cards_in(dealt or cards))}"


def loss_words(deal: Deal, setup: Setup, loss: Loss) -> str:
    demand = demand_words(deal, loss.goal.demand, setup)
    if loss.lead:
        return f"{demand}, but {deal.name(loss.lead[0])} led {loss.lead[1]}"
    if loss.sheet.taken is None:
        return f"{demand}, which this deal does not allow"
    event = _event(deal, loss.sheet, as_trick(loss.sheet.taken), loss.broken)
    last_way = len(loss.goal.ways) > 1 and loss.goal.demand.kind != "special"
    return f"{demand}, but {event}{', which ended the last chance' * last_way}"


def _event(deal: Deal, sheet: Scoresheet, trick: Trick, broken: Objective) -> str:
    """What broke an objective in the latest trick."""
    if isinstance(broken, Order):
        early = listing(cards_in(broken.then & sheet.latest))
        if waiting := broken.first & sheet.unplayed:
            return f"{early} fell before {listing(cards_in(waiting))}"
        return f"{early} fell in one trick with {listing(cards_in(broken.first & sheet.latest))}"
    if isinstance(broken, Place):
        fallen = (broken.among & ~sheet.unplayed).bit_count()
        if broken.card & sheet.unplayed:
            return f"it is still open with {fallen} done"
        return f"it fell with only {fallen - 1} other done"
    if isinstance(broken, Compare):
        return _race_event(deal, sheet, broken)
    if isinstance(broken.what, Captured):
        return _capture_event(deal, sheet, trick, broken.what, broken)
    return _trick_event(deal, sheet, trick, broken.what, broken)


def _left(sheet: Scoresheet) -> str:
    return f"with {count_of(sheet.left, 'trick')} left" if sheet.left else "at the end"


def _race_event(deal: Deal, sheet: Scoresheet, broken: Compare) -> str:
    (first, ahead), (second, behind) = (
        _score(deal, sheet, broken.more),
        _score(deal, sheet, broken.less),
    )
    scores = f"{first} {ahead} and {behind if first == second else f'{second} {behind}'}"
    if broken.always:
        return scores
    if sheet.left and isinstance(broken.more, Captured):
        more = sheet.tally(broken.more)[1]
        kind = kind_words(deal, broken.more.cards, more)
        return f"{scores}, with {f'only {more}' if more else 'no'} {kind} still to fall"
    return f"{scores} {_left(sheet)}"


def _score(deal: Deal, sheet: Scoresheet, what: Count) -> tuple[str, str]:
    """Who has how many, as in "Ada has won" and "2 tricks"."""
    count = sheet.tally(what)[0]
    if isinstance(what, Captured):
        cards = f"{count or 'no'} {kind_words(deal, what.cards, count)}"
        return f"{deal.name(what.seat)} has won", cards
    leading = what.winners == ANY_SEAT
    name = deal.name((what.leaders if leading else what.winners).bit_length() - 1)
    plain = what.among == ANY_TRICK and what.winning & what.led == ALL_CARDS
    return f"{name} has {'led' if leading else 'won'}", count_of(
        count, "trick" if plain else "such trick"
    )


def _capture_event(
    deal: Deal, sheet: Scoresheet, trick: Trick, what: Captured, broken: Between
) -> str:
    owner, (count, more) = deal.name(what.seat), sheet.tally(what)
    won = f"{deal.name(trick.winner)} won {listing(cards_in(what.cards & sheet.latest))}"
    if count > broken.high:
        return f"{won}, which makes {count}" if broken.high else won
    needs_all = broken.low == what.cards.bit_count()
    if what.cards & sheet.latest and trick.winner != what.seat:
        most = f"{count + more} at most" if count + more else "none"
        return won if needs_all else f"{won}, so {owner} can get {most}"
    over = f"{listing(cards_in(what.cards & sheet.unplayed))} is left over"
    return over if needs_all else f"{over}, so {owner} ends with {count}"


def _trick_event(deal: Deal, sheet: Scoresheet, trick: Trick, test: Tricks, broken: Between) -> str:
    count = sheet.tally(test)[0]
    won = f"{deal.name(trick.winner)} won {' '.join(trick.cards)} with {trick.winning_card}"
    if count > broken.high:
        led = (test.leaders, test.led) != (ANY_SEAT, ALL_CARDS)
        event = f"{deal.name(trick.leader)} led {trick.cards[0]}" if led else won
        numbers = listing(str(n + 1) for n in indices(test.among) if n < sheet.number)
        scope = "" if test.among == ANY_TRICK else f" among tricks {numbers}"
        return f"{event}, which makes {count}{scope}, one too many" if broken.high else event
    for cards, seats in supplies(test):
        spare = (cards & sheet.held_by(seats) & sheet.unplayed).bit_count()
        if count + spare < broken.low:
            return _spent_event(deal, sheet, won, cards, seats)
    if test.closing != ALL_CARDS and not sheet.left:
        return f"the last card was {trick.cards[-1]}"
    plain = test._replace(winners=ANY_SEAT, among=ANY_TRICK) == Tricks()
    if test.among != ANY_TRICK and (plain or sheet.left):
        return won
    tricks = count_of(count, "trick" if plain else "such trick")
    if test.winners.bit_count() > 1:
        return f"the count is {tricks} {_left(sheet)}"
    return f"{deal.name(test.winners.bit_length() - 1)} has won {tricks} {_left(sheet)}"


def _spent_event(deal: Deal, sheet: Scoresheet, won: str, cards: CardSet, seats: int) -> str:
    """Too few are left of the `cards` that `seats` need."""
    own = cards & sheet.held_by(seats)
    spent, kind = own & sheet.latest, kind_words(deal, cards)
    holder = deal.name(seats.bit_length() - 1) if seats.bit_count() == 1 else ""
    if deal.hidden:
        holder = ""  # such a sheet counts the cards of all hands
    if spent and cards.bit_count() == 1:
        return won
    if spent and not own & sheet.unplayed:
        last = f"{holder}'s last" if holder else "the last"
        kind = kind_words(deal, cards, spent.bit_count())
        return f"{last} {kind}, {listing(cards_in(spent))}, fell when {won}"
    if spent:
        return f"{listing(cards_in(spent))} fell when {won}, which leaves too few"
    if not (rest := own & sheet.unplayed):
        return f"{holder or 'the crew'} holds {'none' if kind.startswith('of ') else 'no'} {kind}"
    return f"{holder or 'the crew'} holds only {listing(cards_in(rest))}"
