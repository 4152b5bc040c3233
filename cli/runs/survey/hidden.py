"""One deal of a survey, played with hidden hands by the adviser in every seat."""

from functools import cache
from hashlib import sha256
from typing import NamedTuple

from crew.model.answers import check_samples
from crew.model.deal import Deal
from crew.model.errors import EngineUnavailable
from crew.model.formats.json_writer import Json, deal_to_json
from crew.model.language.message import Verbatim, say
from crew.solver.advice import bots
from crew.solver.advice.match import played
from crew.solver.advice.playouts import shipped_habits
from crew.solver.engines.search import expect_kernel

SAMPLES = 24  # far fewer than for one piece of advice, since a game has dozens of choices


class Bot(NamedTuple):
    """What tells one adviser's games from another's."""

    samples: int
    weights: str

    def play(self, deal: Deal, seed: int) -> Json:
        """The fields that the game adds to a record."""
        if _weights() != self.weights:  # a cluster's worker has an install of its own
            there, here = Verbatim(_weights()), Verbatim(self.weights)
            raise EngineUnavailable(say("survey.other-worker", there=there, here=here))
        game = played(deal, dict.fromkeys(range(deal.seats), bots.Bot(samples=self.samples)), seed)
        return {"hidden": "won" if game.won else "lost", "hidden_game": deal_to_json(game.now())}


def installed_bot(samples: int | None) -> Bot:
    check_samples(samples)
    expect_kernel("survey")
    return Bot(samples or SAMPLES, _weights())


@cache  # as the weights themselves are, once they are loaded
def _weights() -> str:
    return sha256(shipped_habits()).hexdigest()[:12]
