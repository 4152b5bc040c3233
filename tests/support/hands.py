"""Holds what a message says of the hands against the cards. It shares no code with the arguer.

It reads keys and arguments, as the catalogue does, so it judges what a player is shown.
"""

from collections import Counter

from crew.model.language.message import Message
from support import games
from support.words import messages

DECK = [f"{suit}{rank}" for suit in "PBGYR" for rank in range(1, 5 if suit == "R" else 10)]
SUITS = {"pink": "P", "blue": "B", "green": "G", "yellow": "Y", "rocket": "R", "submarine": "R"}


def _cards(said):
    """All that a card, a kind, a list of them or some cards with a note stand for."""
    if isinstance(said, str):
        return {said}
    if not isinstance(said, Message):
        return {card for each in said for card in _cards(each)}
    group, name = said.key.split(".")
    if group == "suit":
        return {card for card in DECK if card[0] == SUITS[name]}
    if name == "rank":
        return {f"{suit}{said.argument('rank')}" for suit in "PBGY"}
    if name == "colours":
        return {card for card in DECK if card[0] != "R"}
    return _cards(said.argument("cards" if name in ("excused", "listed") else "suit"))


def seats(deal, who):
    if not isinstance(who, Message):
        if who and isinstance(who[0], Message):  # "that player", who may be any one of these
            return seats(deal, who[0].argument("players"))
        return {player.number for player in who}
    but = {who.argument("who").number} if who.key == "group.all-but" else set()
    return set(range(deal.seats)) - but


def _beats(card, other):
    return card > other if card[0] == other[0] else card[0] == "R"


def _suit(cards, like):
    return {card for card in cards if card[0] == like[0]}


class Table:
    """Each public method is the meaning of the entry of that name."""

    def __init__(self, deal):
        position = games.position_after(deal)
        self._deal, self._position, self._trick = deal, position, list(position.trick)
        self._hands = [set(position.hand(seat)) for seat in range(deal.seats)]
        self._down = set(position.face_down)
        self._played = {(position.leader + n) % deal.seats: c for n, c in enumerate(self._trick)}
        self._all = set().union(self._trick, *self._hands)

    def _seats(self, who):
        return seats(self._deal, who)

    def _hand(self, who):
        return {card for seat in self._seats(who) for card in self._hands[seat]}

    def _on_table(self, who):
        return {card for seat, card in self._played.items() if seat in self._seats(who)}

    def _held(self, who):
        return self._hand(who) | self._on_table(who)

    def _legal(self, who):
        shown = self._hand(who) - self._down
        return set() if self._on_table(who) else _suit(shown, self._trick[0]) or shown

    def _top(self):
        top = self._trick[0]
        for card in self._trick:
            top = card if _beats(card, top) else top
        return top

    def _won(self, who):
        return {n: t for n, t in enumerate(self._position.taken, 1) if t[2] in self._seats(who)}

    def _rounds(self, leaders, suit):
        """How often one of `leaders` could lead `suit` after this trick, with the cards face up."""
        lengths = [0]
        for seat in leaders:
            cards = self._hands[seat] & suit - self._down
            owed = cards and self._trick and self._trick[0] in suit and seat not in self._played
            lengths.append(len(cards) - bool(owed))
        return max(lengths)

    def _discards(self, who, leaders, suits):
        """By suit, the rounds that outlast the hand."""
        found = Counter()
        for letter in {card[0] for card in suits}:
            suit = _suit(DECK, letter)
            waiting = bool(self._trick) and self._trick[0] in suit and not self._on_table(who)
            own = self._hand(who) & suit - self._down
            found[letter] = self._rounds(self._seats(leaders), suit) + waiting - len(own)
        return +found

    def _has(self, who, card=(), cards=(), **_):
        return _cards(card + cards) <= self._hand(who)

    own_card = no_second_card = would_play_both = would_shed = could_only_lead = _has
    rid_before = not_rid_before = play_by = not_played_by = keep_until = not_kept_until = _has

    def _had(self, who, cards, **_):
        return _cards(cards) <= self._held(who)

    one_at_a_time = unusable = sure_rockets = _had

    def holds_none(self, who, gaps):
        def true(suit, below, above, but):
            cards = self._hand(who) & _cards(suit)
            cards = {c for c in cards if all(c < b for b in below) and all(c > a for a in above)}
            return cards == _cards(but) and not (above and (but or below))

        return all(true(**dict(gap.arguments)) for gap in gaps)

    def all_higher(self, who, suit, card):
        cards = self._hand(who) & _cards(suit)
        return cards and all(_beats(each, *card) for each in cards)

    def holds_only(self, who, kinds, cards):
        return self._hand(who) & _cards(kinds) <= set(cards) <= self._held(who)

    def only_suits(self, who, suits):
        return {card[0] for card in self._hand(who)} == {card[0] for card in _cards(suits)}

    def holds(self, who, cards, played):
        return set(cards) <= self._hand(who) and set(played) <= self._on_table(who)

    def no_loser(self, who, cards, but):
        losers = {own for own in self._hand(who) for card in cards if not _beats(own, card)}
        return losers == _cards(but)

    def outranks(self, who, suits, rivals):
        own, theirs = self._hand(who) & _cards(suits), self._hand(rivals)
        return not any(other > card for card in own for other in _suit(theirs, card))

    def unbeatable(self, who, card):
        (card,) = card
        rivals = [each for each in self._all if _beats(each, card)]
        return card[0] == "R" and card in self._held(who) and not rivals

    def highest(self, card, suit):
        return card == (max(_cards(suit)),)

    def beat_one_each(self, cards, card):
        (card,) = card
        (seat,) = [s for s, hand in enumerate(self._hands) if card in {*hand, self._played.get(s)}]
        others = self._all - self._hands[seat] - {self._played.get(seat)}
        return set(cards) == {each for each in others if _beats(each, card)}

    def only_left(self, kinds, cards):
        return self._all & _cards(kinds) == set(cards)

    def absent(self, card):
        return not self._all & set(card)

    def sum_of_cards(self, total, lowest):
        hands = [{*hand, self._played.get(s, "R")} for s, hand in enumerate(self._hands)]
        ranks = [[int(card[1]) for card in hand if card[0] != "R"] for hand in hands]
        return total == sum(map(min if lowest else max, ranks))

    def face_down(self, card, top):
        return (*top, *card) in map(tuple, self._position.columns) and set(card) <= self._down

    def excused(self, cards, note, who):
        if note == "task":
            owners = {None, *self._seats(who)}
            return set(cards) <= {task.card for task in self._deal.tasks if task.owner in owners}
        return set(cards) <= (self._down if note == "face-down" else self._all)

    def mistimed(self, cards, when):
        return set(cards) <= (self._down if when == "face-down" else self._all)

    def has_lead(self, who):
        return not self._trick and self._seats(who) == {self._position.leader}

    def is_captain(self, who):
        return self._seats(who) == {self._deal.commander}

    def on_table(self, card):
        return set(card) <= set(self._trick)

    def beaten(self, who, cards, top):
        return top == (self._top(),) and set(cards) == self._on_table(who) - set(top)

    def too_low(self, card, top):
        return top == (self._top(),) and not _beats(*card, *top)

    def would_beat(self, card, cards):
        return set(card) <= self._all and all(_beats(*card, each) for each in cards)

    def must_play_now(self, who, card):
        return self._legal(who) == set(card)

    def follows_now(self, who, suit):
        return self._trick[0] in _cards(suit) and self._legal(who) & _cards(suit)

    def played_already(self, who, card):
        return self._on_table(who) and self._has(who, card)

    def has_captured(self, who, cards):
        return set(cards) <= {card for trick in self._won(who).values() for card in trick[1]}

    def has_taken(self, who, count, tricks):
        numbers = set()
        for each in map(dict, (trick.arguments for trick in tricks)):
            first = each.get("first") or each.get("number", self._deal.tricks)
            numbers.update(range(first, each.get("last", first) + 1))
        return numbers <= set(self._won(who)) if tricks else count == len(self._won(who))

    def would_follow(self, who, suits):
        return all(self._hand(who) & _cards(suit) for suit in suits)

    def still_holds(self, who, card, suit):
        return set(card) <= self._hand(who) & _cards(suit)

    def no_time(self, who, cards, turns):
        return self._has(who, cards) and len(cards) > turns

    def no_time_for_suit(self, who, suits, turns):
        return all(len(self._hand(who) & _cards(suit)) > turns for suit in suits)

    def few_rounds(self, suit, count, last, leaders, again):
        return count >= self._rounds(self._seats(leaders), _cards(suit)) - last

    def keeps(self, who, kept):
        cards, kind = kept.argument("cards"), kept.argument("kind")
        return self._has(who, cards) and (not kind or self._hand(who) & _cards(kind) - set(cards))

    def kept_rounds(self, suit, count, who, kept, again):
        held = len(kept.argument("cards")) + bool(kept.argument("kind"))
        most = self._rounds(self._seats(who), _cards(suit)) - held
        return self.keeps(who, kept) and count >= most

    def follows_as_long(self, who, but, leaders):
        return not self._discards(who, leaders, set(DECK) - _cards(but))

    def few_discards(self, who, count, suits, capped, leaders):
        discards = self._discards(who, leaders, set(DECK) - _cards(capped))
        return discards.total() <= count and set(discards) <= {card[0] for card in _cards(suits)}

    def one_left_over(self):
        return len(self._all) % self._deal.seats == 1

    # What the card that lost gave up. The table is that just before it.

    def last_of_kind(self, card, who, kind):
        return self._hand(who) & _cards(kind) == set(card)

    last_of_suit = last_of_kind

    def drew_out(self, card, who, only, suit, covered):
        cards = self._hand(who) & _cards(suit)
        led = not self._trick and set(card) <= _cards(suit)
        return led and (cards - self._down if covered else cards) == set(only)

    def most_rounds(self, suit, count, again):
        return count == self._rounds(range(self._deal.seats), _cards(suit))

    def score(self, who, own, rival, theirs, kinds):
        def count(player):
            won = self._won([player]).values()
            return sum(len(_cards(kinds) & set(trick[1])) if kinds else 1 for trick in won)

        def counts(group):
            return {count(self._deal.player(seat)) for seat in self._seats(group)}

        return (counts(who), counts(rival)) == ({own}, {theirs})

    def one_side_left(self, card, who, suit, rest, higher):
        one_side = {each > card[0] for each in rest} == {higher}
        return one_side and self._hand(who) & _cards(suit) == {*card, *rest}


def judged(deal, said):
    """Each clause about the cards in `said`, and whether it is true at the end of `deal`."""
    table = Table(deal)
    for message in messages(said):
        group, _, name = message.key.partition(".")
        if group == "clause" and (meaning := getattr(table, name.replace("-", "_"), None)):
            yield message, bool(meaning(**dict(message.arguments)))
