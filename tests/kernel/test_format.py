"""What the kernel cannot read is an error, never a verdict."""

from typing import NamedTuple

import pytest

import crew
from crew.model.missions.objectives import Between, Captured, Order, Place, Tricks, Way
from crew.solver.clock import Clock
from crew.solver.engines import flat
from crew.solver.engines.search import Search
from crew.solver.problem import Question, compile_deal

pytestmark = pytest.mark.usefixtures("kernel")

PROBLEM = compile_deal(crew.random_deal(players=3, seed=1, tasks=1, owners=True))
HELD = PROBLEM.held
ANY = Between(Tricks())


class Thrown(NamedTuple):
    seat: int
    cards: int


class Never(NamedTuple):
    cards: int
    kind: str = "never"


def with_ways(*ways):
    goal = PROBLEM.duties[0]._replace(ways=tuple(Way(-1, way) for way in ways))
    return PROBLEM._replace(goals=(goal,))


def with_option(**fields):
    return PROBLEM._replace(options=(PROBLEM.options[0]._replace(**fields),))


def outcome(problem):
    search = Search(problem)
    search.ask(Question())
    return search.run(Clock(None))


BAD_PROBLEMS = {
    "3 to 5 hands": PROBLEM._replace(held=(*HELD, 0, 0, 0)),
    "in two hands": PROBLEM._replace(held=(HELD[0], *HELD[:2])),
    "no such set of cards": PROBLEM._replace(held=(1 << 40, *HELD[1:])),
    "no such seat": PROBLEM._replace(leader=3),
    "that many tricks": PROBLEM._replace(tricks=14),
    "no such card": PROBLEM._replace(covers=((0, 40),)),
    "twice in the columns": PROBLEM._replace(covers=((0, 0),)),
    "not from one hand": PROBLEM._replace(covers=(tuple(h.bit_length() - 1 for h in HELD[:2]),)),
    "more than 7 columns": PROBLEM._replace(covers=((0, 1),) * 8),
    "more than 255 duties": PROBLEM._replace(duties=PROBLEM.duties * 256),
    "owners for each duty": with_option(owners=()),
    "divide all the duties": with_option(shares=((1, 1, 0),)),
    "more than 64 ways": with_ways(*[(ANY,)] * 65),
    "one of several ways": with_ways((ANY,), (Order(1, 2),)),
    "a place is for one": with_ways((Place(3, 7, 1),)),
    "out of range": with_ways((Between(Tricks(), 1000),)),
    "no such set of tricks": with_ways((Between(Tricks(among=1 << 13)),)),
}
BAD_QUESTIONS = {
    "no such card": Question(played=(40,)),
    "played twice": Question(played=(3, 3)),
    "after the last trick": Question(played=tuple(range(40))),
    "left or right": Question(steps=(0,), passable=HELD),
    "needs a direction": Question(passable=HELD),
    "another's card": Question(steps=(1,), passable=HELD[::-1]),
    "a draw needs": Question(drawable=HELD[:2]),
    "each duty": Question(owners=(1, 1)),
    "no such set of seats": Question(owners=(32,)),
}


@pytest.mark.parametrize("message", BAD_PROBLEMS)
def test_a_malformed_problem_is_an_error(message):
    with pytest.raises(ValueError, match=message):
        Search(BAD_PROBLEMS[message])


@pytest.mark.parametrize("message", BAD_QUESTIONS)
def test_a_malformed_question_is_an_error_and_drops_the_one_before(message):
    search = Search(PROBLEM)
    search.ask(Question())
    with pytest.raises(ValueError, match=message):
        search.ask(BAD_QUESTIONS[message])
    with pytest.raises(ValueError, match="no question"):
        search.run(Clock(None))
    search.ask(Question())
    assert search.run(Clock(None))


def test_an_unknown_count_is_an_error_even_if_it_equals_a_known_one():
    assert outcome(with_ways((Between(Captured(0, 1)),)))
    with pytest.raises(AssertionError, match="Thrown"):
        Search(with_ways((Between(Thrown(0, 1)),)))


@pytest.mark.parametrize(
    ("words", "message"),
    [((99, 1, 2, 0), "unknown kind of objective"), ((0, 99, 0, 1, 0, 9), "unknown kind of count")],
)
def test_a_kind_that_only_python_knows_is_an_error(monkeypatch, words, message):
    monkeypatch.setattr(flat, "_objective", lambda *_: words)
    with pytest.raises(ValueError, match=message):
        Search(with_ways((Never(1),)))


def test_another_version_is_an_error(monkeypatch):
    monkeypatch.setattr(flat, "VERSION", flat.VERSION + 1)
    with pytest.raises(ValueError, match="another version"):
        Search(PROBLEM)


def test_the_last_of_64_ways_counts():
    never = (Between(Tricks(), 14),)
    assert outcome(with_ways(*[never] * 63, (ANY,)))
    assert outcome(with_ways(*[never] * 64)) is False


def test_a_duty_cannot_go_to_a_seat_that_has_no_way():
    owner = PROBLEM.options[0].owners[0]
    assert outcome(with_option(owners=(7,))).owners == [owner.bit_length() - 1]
    assert outcome(with_option(owners=(7 & ~owner,))) is False


@pytest.mark.parametrize("name", ["load", "ask", "run", "decide", "habits", "play", "guess"])
@pytest.mark.parametrize("words", [[], [-1, 1], [1 << 40, 0, 0], [1, 1, 1, 1, 1, 1, 1, 1, 1]])
def test_words_that_do_not_fit_a_call(name, words):
    from crew.solver._kernel import Kernel

    with pytest.raises(ValueError, match=r"do not fit|no such call"):
        Kernel().call(name, words)
