"""Opening positions with the standard set."""

from crew.model.dealing import Dice
from crew.model.errors import DealError
from crew.model.language.message import say
from crew.model.submarine.position import Player, Position, Rules

COLOURS = ("red", "yellow", "green", "blue", "purple")
NAMES = ("brown", "white", "black", "grey", "orange")
STANDARD = Rules(columns=6, depths=4, types=tuple(range(1, 13)), hand_size=3)
CARDS_PER_COLOUR = 12
# Assumed: submersibles and cards for each player, by the number of players; and the game's length.
SHARES = {2: (5, 15), 3: (4, 15), 4: (4, 15), 5: (3, 12)}
ROUNDS = 30


def random_position(*, players: int, seed: int) -> Position:
    """An opening position that depends on nothing but the arguments."""
    if players not in SHARES:
        raise DealError(say("submarine.players", count=players))
    dice, rules, (subs, share) = Dice("submarine", seed, players), STANDARD, SHARES[players]
    treasures = dice.shuffled([f"{colour}:{kind}" for colour in COLOURS for kind in rules.types])
    places = [
        (column, depth)
        for column in range(1, rules.columns + 1)
        for depth in range(1, rules.depths + 1)
        for _ in range(depth)
    ]
    deck, jokers = dice.shuffled(COLOURS * CARDS_PER_COLOUR), dice.shuffled(COLOURS)
    seats = []
    for seat in range(players):
        cards = tuple(deck[seat * share : (seat + 1) * share])
        seats.append(
            Player(
                name=NAMES[seat],
                ship=0,
                subs=tuple(sorted((1 + dice.below(rules.columns), 1) for _ in range(subs))),
                hand=cards[: rules.hand_size],
                pile=cards[rules.hand_size :],
                tokens=(f"{jokers[seat]}:J",),
            )
        )
    return Position(
        rules=rules,
        board=tuple(sorted(zip(places, treasures, strict=True))),
        players=tuple(seats),
        to_move=0,
        direction="right",
        turns_left=ROUNDS * players,
    )
