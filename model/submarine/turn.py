"""What a legal move does, and how the game ends."""

from collections.abc import Sequence
from dataclasses import replace

from crew.model.submarine.position import Cell, Move, Player, Position, Token, colour_of


def tribute(position: Position, salvage: Sequence[Token]) -> dict[int, int]:
    """The cards owed to each rival's seat, clockwise from the payer."""
    cells = [cell for cell, token in position.board if token in salvage]
    seats, owed = len(position.players), {}
    for step in range(1, seats):
        seat = (position.to_move + step) % seats
        subs = position.players[seat].subs
        above = [sum(c == column and d <= depth for c, d in subs) for column, depth in cells]
        owed[seat] = sum(above if position.rules.tribute == "per_sub" else map(bool, above))
    return owed


def advance(position: Position, move: Move) -> Position:
    """The position after `move`, which must be legal."""
    rules, mover, players = position.rules, position.mover, list(position.players)
    hand, pile, subs = list(mover.hand), mover.pile, list(mover.subs)
    board, tokens = position.board, mover.tokens
    for start, end in move.subs:
        subs.remove(start)
        subs.append(end)
    if move.salvage or move.swaps:
        board, tokens = _collect(position, move)
    if move.salvage:
        for token in move.salvage:
            hand.remove(colour_of(token))
        for seat, cards in tribute(position, move.salvage).items():
            if cards:
                players[seat] = replace(players[seat], pile=players[seat].pile + pile[:cards])
                pile = pile[cards:]
    if move.exchange is not None:
        hand.remove(move.exchange)
        pile += (move.exchange,)  # the refill draws its replacement
    drawn = rules.hand_size - len(hand)
    players[position.to_move] = Player(
        name=mover.name,
        ship=mover.ship if move.sail is None else move.sail,
        subs=tuple(sorted(subs)),
        hand=(*hand, *pile[:drawn]),
        pile=pile[drawn:],
        tokens=tokens,
    )
    direction, edge = position.direction, position.far_edge
    if all(player.ship == edge for player in players):
        if rules.sweep == "restart":
            players = [replace(player, ship=0) for player in players]
        else:
            direction = "left" if direction == "right" else "right"
    return Position(
        rules=rules,
        board=board,
        players=tuple(players),
        to_move=(position.to_move + 1) % len(players),
        direction=direction,
        turns_left=position.turns_left - 1,
    )


def _collect(
    position: Position, move: Move
) -> tuple[tuple[tuple[Cell, Token], ...], tuple[Token, ...]]:
    """The board and the mover's tokens, sorted so that equal positions compare equal."""
    left_for = {taken: given for given, taken in move.swaps}
    board = [(cell, left_for.get(t, t)) for cell, t in position.board if t not in move.salvage]
    tokens = {*position.mover.tokens, *move.salvage, *left_for} - set(left_for.values())
    return tuple(sorted(board)), tuple(sorted(tokens))


def winners(position: Position) -> tuple[int, ...] | None:
    """The seats that have won, perhaps none; or None while the game goes on."""
    players, scores = position.players, [player.score for player in position.players]
    best = max(scores)
    if best < len(position.rules.types) and position.turns_left and position.board:
        for player, score in zip(players, scores, strict=True):
            # A token beyond the score is a joker or a duplicate.
            if player.hand or player.pile or len(player.tokens) > score:
                return None
    leaders = tuple(seat for seat, score in enumerate(scores) if score == best)
    return leaders if len(leaders) == 1 or position.rules.ties == "shared" else ()
