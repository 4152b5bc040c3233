import random
from dataclasses import replace

import pytest

import crew
from crew.solver.advice.sitting import STAGES, Sitting
from support.whole_games import PAGES

zoo = pytest.importorskip("pettingzoo.test")
from crew.solver.advice.observation import ACTIONS, PARTS, observe  # noqa: E402

pytestmark = [
    pytest.mark.usefixtures("kernel"),
    # PettingZoo gives these for any observation that has an action mask, its own games aside.
    pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each agent probably)"),
    pytest.mark.filterwarnings("ignore:Environment has not defined a render"),
]


@pytest.mark.parametrize(
    "kind",
    [
        {"players": 2, "mission": 24, "distress": True},
        {"players": 4, "tasks": 3},
        {"players": 5, "mission": 40},
        {"players": 3, "game": "deep-sea", "mission": 25},
    ],
    ids=str,
)
@pytest.mark.long(after=1)
def test_pettingzoos_own_tests(kind):
    zoo.api_test(crew.environment(**kind), num_cycles=100)
    zoo.seed_test(lambda: crew.environment(**kind), num_cycles=100)


def random_action(rng, seen):
    return rng.choice(seen["action_mask"].nonzero()[0])


def test_every_mission_is_played_to_a_reward_that_the_referee_gives():
    rng, stages, rewards = random.Random(1), set(), set()
    for number, page in enumerate(PAGES):
        env = crew.environment(players=2 + number % 4, distress=True, **page)
        env.reset(seed=number)
        for _ in env.agent_iter():
            seen, reward, over, *_ = env.last()
            action = env.baseline() if number % 2 or over else random_action(rng, seen)
            if not over:
                assert seen["action_mask"][action]
                stages.add(ACTIONS[action][0])
            env.step(action)
        assert reward == (crew.check(env.deal).status == "won")
        rewards.add(reward)
    assert (stages, rewards) == (set(STAGES), {0, 1})


def test_a_masked_action_changes_nothing():
    env = crew.environment(tasks=2)
    env.reset(seed=1)
    before = env.last()[0]
    for action in (before["action_mask"].argmin(), -1, len(ACTIONS), None):
        with pytest.raises(ValueError, match="not in the mask"):
            env.step(action)
    assert (env.last()[0]["observation"] == before["observation"]).all()


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize(
    "page", [{"mission": 12}, {"mission": 24}, {"game": "deep-sea", "mission": 9}]
)
def test_a_seat_sees_no_card_of_another_hand(page, players):
    deal = crew.random_deal(players=players, seed=3, **page)
    sitting, rng, bot = (
        Sitting(replace(deal, distress=True), 0),
        random.Random(2),
        crew.Bot("expert"),
    )
    while turn := sitting.turn:
        me = sitting.decider(turn.seat)
        table = sitting.game.position if sitting.game else crew.Position(sitting.deal)
        held = observe(sitting, me)["observation"][PARTS["held"]].reshape(5, 40) & 3
        for seat in range(deal.seats):
            cards = {crew.model.cards.DECK[n] for n in held[(seat - me) % deal.seats].nonzero()[0]}
            face_up = set(table.hand(seat)) - set(table.face_down)
            assert cards == (face_up if seat in (me, deal.jarvis) else set())
        tasks = observe(sitting, me)["observation"][PARTS["tasks"]][::4]
        if page["mission"] == 24:
            assert (tasks == 1).sum() == max(0, sitting.owners.count(None) - 1)
        sitting.choose(rng.choice(turn.choices) if turn.stage == "signal" else bot.choice(sitting))


def test_a_function_takes_a_seat_in_a_match():
    rng, calls = random.Random(1), []

    def mine(seen):
        calls.append(seen)
        return random_action(rng, seen)

    deals = [crew.random_deal(players=4, tasks=3, seed=9, number=n) for n in range(40)]
    found = crew.match(deals, crew.Bot("expert"), [mine, crew.Bot("expert")])
    assert len(calls) > 40
    assert found.gain > 0.2
