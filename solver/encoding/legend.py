"""What the literals of a formula mean, for readers outside this program."""

from collections.abc import Iterator

from crew.model.cards import DECK
from crew.model.deal import Deal
from crew.solver.encoding.formula import TRUE, Lit
from crew.solver.encoding.mission import Encoding

KEY = (
    "Each 'lit N FACT' line says that FACT holds if literal N is true.",
    "Tricks count from 1; seats, roles and options count from 0. The facts are:",
    "  leader SEAT, plays TRICK SEAT CARD, wins TRICK SEAT, owns SEAT TASK, role ROLE SEAT,",
    "  signal left|right|none, passes SEAT CARD, drawn SEAT CARD,",
    "  option OPTION, token CARD TOKEN, hands-over SEAT CARD",
)
_SIGNALS = {0: "none", 1: "left", -1: "right"}


def legend(deal: Deal, encoding: Encoding) -> Iterator[tuple[Lit, str]]:
    play, hands = encoding.play, encoding.play.hands
    yield TRUE, f"leader {deal.commander}"
    for number, option in enumerate(encoding.problem.options):
        chosen = encoding.options[number]
        yield chosen, f"option {number}"
        for task, token in zip(deal.tasks, option.tokens, strict=True):
            if token:
                yield chosen, f"token {task.card} {token}"
        if handover := option.handover:
            yield chosen, f"hands-over {handover.giver} {deal.tasks[handover.task].card}"
    for duty, owners in enumerate(encoding.owners):
        for seat, lit in owners.items():
            yield (
                lit,
                f"owns {seat} {deal.tasks[duty].name}" if deal.tasks else f"role {duty} {seat}",
            )
    for step, lit in hands.steps.items():
        yield lit, f"signal {_SIGNALS[step]}"
    for verb, picks in (("passes", hands.passed), ("drawn", hands.drawn)):
        for seat, picked in enumerate(picks):
            yield from ((lit, f"{verb} {seat} {DECK[card]}") for card, lit in picked.items())
    for trick, (plays, wins) in enumerate(zip(play.plays, play.wins, strict=True), 1):
        for seat, hand in enumerate(plays):
            yield from ((lit, f"plays {trick} {seat} {DECK[card]}") for card, lit in hand.items())
        yield from ((lit, f"wins {trick} {seat}") for seat, lit in enumerate(wins))
