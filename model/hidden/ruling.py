"""The ruling on a deal with unknown cards: all that its completions have in common."""

from collections.abc import Iterator
from dataclasses import replace

from crew.model.answers import Ruling
from crew.model.cards import cards_in
from crew.model.deal import Deal
from crew.model.errors import DealError
from crew.model.game import ruling_on
from crew.model.hidden.knowledge import Knowledge, NothingFits, before, knowledge_of
from crew.model.language.message import say
from crew.model.language.render import Sentence
from crew.model.position import Trick
from crew.model.record import blank_tasks
from crew.model.referee.setup import expect_set_up
from crew.model.ruling import Progress, before_play, ruling_of, with_stray


def hidden_ruling(deal: Deal) -> Ruling:
    try:
        return shared_ruling(knowledge_of(expect_set_up(deal)))
    except NothingFits as error:
        clash = error.clash
    if clash.foul == "set-up":
        return before_play(deal, "illegal", clash.said)
    so_far = shared_ruling(knowledge_of(before(deal, clash)))
    trick, reason = clash.after // deal.seats + 1, Sentence(clash.said)
    return replace(so_far, status="illegal", trick=trick, reason=reason, code=clash.foul)


def only_completion(deal: Deal) -> Deal:
    if not (whole := knowledge_of(deal).whole):
        raise DealError(say("several-fit"))
    return whole


def shared_ruling(fits: Knowledge) -> Ruling:
    """Raises `DealError` if the set-up is still open."""
    ruling = ruling_on(fits.whole) if fits.whole else ruling_of(_play(fits))
    if not fits.stray:
        return ruling
    return with_stray(ruling, fits.stray.after // fits.known.seats + 1, fits.stray.said)


def _play(fits: Knowledge) -> Progress:
    deal = expect_set_up(fits.known)
    return Progress(
        deal,
        deal.setup,
        blank_tasks(deal.tasks),
        fits.courses(),
        list(_tricks(fits)),
        fits.times.tricks[-1],
        fits.seat,
        cards_in(fits.surely_legal()),
        deal.communications,
    )


def _tricks(fits: Knowledge) -> Iterator[Trick]:
    times = fits.times
    for number, (first, *others) in enumerate(fits.orders()):
        leader, winner = times.leaders[number : number + 2]
        cards = times.tricks[number] if others else first
        yield Trick(leader=leader, cards=cards, winner=winner, pile=bool(others))
