"""Games of which parts are forgotten, and their completions by plain enumeration."""

import random
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, permutations, product

import crew
from crew.model.cards import cards_in
from crew.model.dealing import Dice, blind_draw, random_setup
from crew.model.referee.communication import showable
from crew.model.setup import Pile
from support.dealing import dealt, random_signal
from support.sea_deals import predicted


def played_out(rng, deal, cards, talk=0.3):
    """`deal` after that many random cards, with some cards shown. Play ignores the mission."""
    game = crew.Game(deal)
    for _ in range(cards):
        for seat in range(deal.seats) if game.status == "open" else ():
            marks = showable(game.position.hand(seat))
            choices = [card for card in marks if game.played or card not in deal.draws]
            if choices and rng.random() < talk:
                card = rng.choice(choices)
                with suppress(crew.IllegalPlay):
                    game.communicate(seat, card, None if deal.mission == 29 else marks[card])
        if not game.legal_moves():
            break
        game.play(rng.choice(game.legal_moves()))
    return game.to_deal()


def full_game(seed, **kind):
    rng, dice = random.Random(seed), Dice(seed)
    deal = random_setup(crew.random_deal(seed=seed, **kind), dice)
    deal = replace(deal, tasks=[predicted(task, seed % 4) for task in deal.tasks])
    if rng.random() < 0.4:
        deal = replace(deal, distress=random_signal(rng, deal))
    if deal.draw_open:
        deal = blind_draw(deal, dice)
    return played_out(rng, deal, rng.randint(0, deal.seats * deal.tricks), talk=0.15)


def small_game(rng, features):
    """`features` may have "jarvis", "signal", "draw" and "unmarked"."""
    shapes = [(3, 3)] if "jarvis" in features else [(3, 2), (3, 3), (3, 3), (4, 2)]
    seats, tricks = rng.choice(shapes)
    colours = rng.sample([suit + rank for suit in "PB" for rank in "123456"] + ["G1", "G2"], 10)
    deck = [*colours[:6], *rng.sample([*colours[6:], "R1", "R4"], 6)]
    deal = dealt(rng, deck[: seats * tricks + (rng.random() < 0.3)], seats, "jarvis" in features, 0)
    if "signal" in features:
        deal = replace(deal, distress=random_signal(rng, deal) or False)
    if "draw" in features:
        tasks = tuple(crew.Task(card, rng.randrange(seats)) for card in deck[:4])
        deal = blind_draw(replace(deal, mission=12, tasks=tasks), Dice(rng.random()))
    elif "unmarked" in features:
        deal = replace(deal, mission=29)
    else:
        deal = replace(deal, tasks=(crew.Task(deck[0], rng.randrange(seats)),))
    return played_out(rng, deal, rng.randint(0, seats * tricks))


def forgotten(rng, deal, most=5, piles=0.0, moves=0.6):
    """`deal` with up to `most` of its dealt cards unknown, and some moves and orders."""
    jarvis, seats, signal = deal.jarvis, deal.seats, deal.signal
    people = [card for seat, hand in enumerate(deal.hands) if seat != jarvis for card in hand]
    pool = [card for card in (*people, *deal.covers.values()) if (card, deal.mission) != ("P9", 46)]
    gone = rng.sample(pool, min(most, len(pool)))

    def some(cards, keep=()):
        return tuple(
            c if s in keep or rng.random() < 1 - moves else "?" for s, c in enumerate(cards)
        )

    if signal:
        keep = () if jarvis is None else (jarvis, (jarvis - signal.step) % seats)
        signal = replace(signal, cards=some(signal.cards, keep))
    position = crew.Game(deal).position
    return replace(
        deal,
        hands=tuple(tuple("?" if card in gone else card for card in hand) for hand in deal.hands),
        covers={top: "?" if under in gone else under for top, under in deal.covers.items()},
        unseen=tuple(gone),
        any_leader=True,
        distress=signal or deal.distress,
        draws=some(deal.draws),
        piles=tuple(
            Pile(number, trick.winner)
            for number, trick in enumerate(position.tricks, 1)
            if rng.random() < piles
        ),
    )


def _shared_out(cards, sizes):
    if not sizes:
        yield ()
        return
    for first in combinations(cards, sizes[0]):
        for rest in _shared_out([card for card in cards if card not in first], sizes[1:]):
            yield (first, *rest)


def _dealings(deal):
    blank = [top for top, under in deal.covers.items() if under == "?"]
    for extra in _shared_out(
        cards_in(deal.deck & ~sum(deal.held)), [hand.count("?") for hand in deal.hands]
    ):
        hands = [
            (*(card for card in hand if card != "?"), *more)
            for hand, more in zip(deal.hands, extra, strict=True)
        ]
        for unders in permutations(extra[deal.jarvis] if blank else ()):
            yield hands, deal.covers | dict(zip(blank, unders, strict=True))


def _filled(cards, hands):
    return product(*(h if card == "?" else [card] for card, h in zip(cards, hands, strict=False)))


def _accepted(game, deal, winners):
    """Each order of the play in which the referee accepts every card played and shown."""
    trick, seats = len(game.played) // deal.seats + 1, deal.seats
    with suppress(crew.IllegalPlay):
        for shown in deal.communications:
            if shown.trick == trick:
                game.communicate(shown.seat, shown.card, shown.mark)
        cards = deal.played[(trick - 1) * seats : trick * seats]
        for order in permutations(cards) if trick in winners else [cards]:
            with suppress(crew.IllegalPlay):
                (after := game.copy()).play_all(order)
                if len(order) < seats:
                    yield after.played
                elif winners.get(trick, after.seat) == after.seat:
                    yield from _accepted(after, deal, winners)


def enumerated(deal):
    """The completions of a small deal, as full deals."""
    winners, signal = {pile.trick: pile.winner for pile in deal.piles}, deal.signal
    found = []
    for hands, covers in _dealings(deal):
        for passed in _filled(signal.cards, hands) if signal else [()]:
            step = signal.step if signal else 0
            after = [
                {*hand, *passed[(s - step) % deal.seats :][:1]} for s, hand in enumerate(hands)
            ]
            for draws in _filled(deal.draws, map(sorted, after)):
                with suppress(crew.DealError, crew.IllegalPlay):
                    full = replace(
                        deal,
                        hands=hands,
                        covers=covers,
                        distress=replace(signal, cards=passed) if signal else deal.distress,
                        draws=draws,
                        piles=(),
                    )
                    orders = _accepted(crew.Game.opening(full), deal, winners)
                    found += [replace(full, played=order) for order in orders]
    return found
