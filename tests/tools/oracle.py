"""Tests a Crew program against `crew`, card by card: python oracle.py [GAMES [SEED]]

`Table` stands in for your program. It plays random games by its own rules, and one `crew batch`
process says before each card what the rules allow and where the mission stands.
"""

import json
import random
import subprocess
import sys
from typing import Any

DECK = [f"{suit}{rank}" for suit in "PBGY" for rank in range(1, 10)] + ["R1", "R2", "R3", "R4"]


class Table:
    """The program under test: three to five players, and tasks without tokens."""

    def __init__(self, hands: list[list[str]], owners: dict[str, int]) -> None:
        self.hands = [list(hand) for hand in hands]
        self.owners = dict(owners)  # of the tasks that are still open
        self.seat = next(seat for seat, hand in enumerate(hands) if "R4" in hand)
        self.trick: list[str] = []
        self.status = "open"

    def legal(self) -> list[str]:
        hand = self.hands[self.seat]
        return [card for card in hand if self.trick and card[0] == self.trick[0][0]] or hand

    def play(self, card: str) -> None:
        self.hands[self.seat].remove(card)
        self.trick.append(card)
        self.seat = (self.seat + 1) % len(self.hands)
        if len(self.trick) == len(self.hands):
            self.take_trick()

    def take_trick(self) -> None:
        trick, self.trick = self.trick, []
        best = max(trick, key=lambda card: (card[0] == "R", card[0] == trick[0][0], card[1]))
        self.seat = (self.seat + trick.index(best)) % len(self.hands)
        owners = [self.owners.pop(card) for card in trick if card in self.owners]
        if any(owner != self.seat for owner in owners):
            self.status = "lost"
        elif not self.owners:
            self.status = "won"
        elif not all(self.hands):
            self.status = "lost"  # a task's card is left over


def ask(crew: subprocess.Popen[str], record: dict[str, Any]) -> Any:
    assert crew.stdin
    assert crew.stdout
    print(json.dumps(record), file=crew.stdin, flush=True)
    answer = json.loads(crew.stdout.readline())
    if "error" in answer:
        sys.exit(f"crew refuses {json.dumps(record)}: {answer['error']}")
    return answer


def compare_game(crew: subprocess.Popen[str], rng: random.Random) -> str:
    """Returns how a random game ended, or exits at the first difference."""
    seats, cards = rng.randint(3, 5), rng.sample(DECK, len(DECK))
    hands = [cards[seat::seats] for seat in range(seats)]
    owners = {card: rng.randrange(seats) for card in rng.sample(DECK[:36], rng.randint(1, 2))}
    tasks = [{"card": card, "owner": owner} for card, owner in owners.items()]
    table = Table(hands, owners)
    played: list[str] = []
    deal = {"hands": hands, "tasks": tasks, "played": played}
    while True:
        ruling = ask(crew, {"ask": "check", **deal})
        ours, theirs = [table.status], [ruling["status"]]
        if table.status == ruling["status"] == "open":
            ours += [f"seat {table.seat} may play", *sorted(table.legal())]
            theirs += [f"seat {ruling['seat']} may play", *sorted(ruling["legal"])]
        if ours != theirs:
            print(json.dumps(deal))
            sys.exit(f"ours: {' '.join(ours)}\ncrew: {' '.join(theirs)} ({ruling['reason']})")
        if table.status != "open":
            return table.status
        played.append(rng.choice(table.legal()))
        table.play(played[-1])


def main(games: int = 100, seed: int = 0) -> None:
    rng, pipe = random.Random(seed), subprocess.PIPE
    with subprocess.Popen(["crew", "batch", "-"], stdin=pipe, stdout=pipe, text=True) as crew:
        endings = [compare_game(crew, rng) for _ in range(games)]
    print(f"{games} games agree: {endings.count('won')} won, {endings.count('lost')} lost")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
