"""Who holds which card: as dealt, after the distress signal, and after mission 12's draw."""

from collections.abc import Mapping, Sequence

from crew.model.cards import indices
from crew.solver.encoding.formula import FALSE, TRUE, Formula, Lit
from crew.solver.problem import Problem, Question

Holdings = list[dict[int, Lit]]  # by seat: each card that it may hold, and whether it does


class Hands:
    def __init__(self, formula: Formula, problem: Problem, question: Question) -> None:
        self._formula, self._problem = formula, problem
        self._seats = len(problem.held)
        dealt = [dict.fromkeys(indices(hand), TRUE) for hand in problem.held]
        self.steps: dict[int, Lit] = {}
        self.passed: Holdings = [{} for _ in dealt]
        self.drawn: Holdings = [{} for _ in dealt]
        self.first = dealt
        if question.steps:
            self.steps = dict(zip(question.steps, formula.choice(len(question.steps)), strict=True))
            # Step 0 is the choice to give no signal, so that one formula can cover both cases.
            self.passed = self._pick(dealt, question.passable, self.steps.get(0, FALSE))
            going = {step: lit for step, lit in self.steps.items() if step}
            self.first = self._move(dealt, self.passed, going)
        self.later = self.first
        self.drawing = bool(question.drawable)
        if self.drawing:
            self.drawn = self._pick(self.first, question.drawable)
            self.later = self._move(self.first, self.drawn, {1: TRUE})
        tops = sum(1 << top for top, _ in problem.covers)
        self.jarvis = next((s for s, hand in enumerate(problem.held) if hand & tops), None)

    def at(self, trick: int) -> Holdings:
        return self.later if trick else self.first

    def _pick(self, hands: Holdings, allowed: Sequence[int], unless: Lit = FALSE) -> Holdings:
        """One card from each hand, or none at all if `unless` is true."""
        picks = []
        for hand, mask in zip(hands, allowed, strict=True):
            cards = [card for card in hand if mask >> card & 1]
            if unless == FALSE:
                literals = self._formula.choice(len(cards))
            else:
                literals = self._formula.row(len(cards))
                self._formula.exactly_one([unless, *literals])
            picks.append(dict(zip(cards, literals, strict=True)))
            for card in cards:
                self._formula.add(-picks[-1][card], hand[card])
        return picks

    def _move(self, hands: Holdings, picks: Holdings, steps: Mapping[int, Lit]) -> Holdings:
        f = self._formula
        after = [
            {card: f.all_of(held, -picked.get(card, FALSE)) for card, held in hand.items()}
            for hand, picked in zip(hands, picks, strict=True)
        ]
        for seat, picked in enumerate(picks):
            for step, going in steps.items():
                hand = after[(seat + step) % self._seats]
                for card, pick in picked.items():
                    hand[card] = f.any_of([hand.get(card, FALSE), f.all_of(pick, going)])
        return [{c: held for c, held in sorted(hand.items()) if held != FALSE} for hand in after]

    def face_down(self, trick: int, gone: Mapping[int, Lit]) -> dict[int, Lit]:
        """Which of JARVIS's cards are face down in `trick`, given those `gone` before it."""
        if self.jarvis is None:
            return {}
        f, own = self._formula, self._problem.held[self.jarvis]
        received = [(c, held) for c, held in self.first[self.jarvis].items() if not own >> c & 1]
        received_gone = f.any_of([f.all_of(held, gone[card]) for card, held in received])
        covered = {}
        for top, under in self._problem.covers:
            # The card that JARVIS receives lies where the one that it passed did.
            passed = self.passed[self.jarvis].get(top, FALSE)
            covered[under] = -f.any_of(
                [f.all_of(-passed, gone[top]), f.all_of(passed, received_gone)]
            )
        if trick and self.drawing:
            lost = self.drawn[self.jarvis].items()
            place_covered = f.any_of([f.all_of(drawn, covered[card]) for card, drawn in lost])
            for card, drawn in self.drawn[self.jarvis - 1].items():
                covered[card] = f.all_of(drawn, place_covered)
        return covered
