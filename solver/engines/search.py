"""The search engine: the compiled kernel, if this install has it."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import islice
from typing import Literal, TypeAlias, get_args

from crew.model.errors import EngineUnavailable
from crew.model.language.message import say
from crew.solver.clock import Clock
from crew.solver.engines.flat import flat_problem, flat_question
from crew.solver.problem import Outcome, Problem, Question, Win

try:
    from crew.solver._kernel import Kernel
except ImportError:
    PRESENT = False
else:
    PRESENT = True

ENDLESS = 1 << 62
# What the kernel begins with. Tests choose, since most deals never get past the first dive.
First: TypeAlias = Literal["dive", "easier-games", "learner"]
_FIRSTS = get_args(First)


def expect_kernel(need: Literal["verdict", "advice", "survey"] = "verdict") -> None:
    if not PRESENT:
        raise EngineUnavailable(say("engine.no-kernel", need=need))


def listed(words: Sequence[int]) -> list[int]:
    return [len(words), *words]


@cache
def _names(kind: Literal["rules", "stages"]) -> tuple[str, ...]:
    return tuple(bytes(Kernel().call(kind, [])).decode().split())


rules = partial(_names, "rules")  # those that `without` can switch off
stages = partial(_names, "stages")


def _outcome(reply: Iterator[int]) -> Outcome:
    if (kind := next(reply)) != 2:
        return None if kind else False
    option, owners, step = next(reply), [*islice(reply, next(reply))], next(reply)
    passed, drawn = [*islice(reply, next(reply))], [*islice(reply, next(reply))]
    return Win(option, owners, step, passed, drawn, [*islice(reply, next(reply))])


class Search:
    """One problem in the kernel, which keeps what it has refuted from question to question.

    `without` names rules to switch off; docs/methods.md lists them. A problem or question that the
    kernel cannot read raises `ValueError`. Any use while it is running raises `RuntimeError`.
    """

    def __init__(
        self, problem: Problem, *, first: First = "dive", without: Collection[str] = ()
    ) -> None:
        expect_kernel()
        off = 0
        for rule in without:
            if rule not in rules():
                raise ValueError(f"the rules are {', '.join(rules())}, not {rule!r}")
            off |= 1 << rules().index(rule)
        self._call = Kernel().call
        self._call("load", [*listed(flat_problem(problem)), off, _FIRSTS.index(first)])

    def ask(self, question: Question) -> None:
        """Start on a new question."""
        self._call("ask", listed(flat_question(question)))

    @property
    def nodes(self) -> int:
        """Spent on this question."""
        return sum(self._call("work", [])[: len(stages())])

    def work(self) -> tuple[dict[str, int], dict[str, int]]:
        """For this question: the nodes of each stage, and the positions that each rule refuted."""
        counts = iter(self._call("work", []))
        return dict(zip(stages(), counts, strict=False)), dict(zip(rules(), counts, strict=True))

    def clauses(self) -> list[list[int]]:
        """The open question for a SAT solver. There are none with a draw."""
        words = iter(self._call("clauses", []))
        return [[*islice(words, size)] for size in words]

    def accept(self, solution: Sequence[int]) -> Outcome:
        """The win that a solution of the `clauses` stands for."""
        self._call("accept", listed(solution))
        return self.run(Clock(None))

    def run(self, clock: Clock, nodes: int | None = None) -> Outcome:
        """Go on with the question, for about `nodes` more positions."""
        return _outcome(iter(self._call("run", [ENDLESS if nodes is None else nodes], clock.left)))


def decide_all(
    jobs: Iterable[tuple[Problem, Sequence[Question]]],
    clock: Clock,
    nodes: int | None = None,
    threads: int = 1,
) -> list[list[Outcome]]:
    """Many problems in one call, with about `nodes` for each of their questions.

    No outcome depends on `threads`. As with `Search`, a win is a claim until the referee sees it.
    """
    expect_kernel()
    words, counts = [], []
    for problem, questions in jobs:
        counts.append(len(questions))
        words += [*listed(flat_problem(problem)), len(questions)]
        for question in questions:
            words += listed(flat_question(question))
    words = [len(counts), *words, ENDLESS if nodes is None else nodes, threads]
    reply = iter(Kernel().call("decide", words, clock.left))
    return [[_outcome(reply) for _ in range(count)] for count in counts]
