"""Were these cards legal, and where does the mission stand?"""

from collections.abc import Iterable

from crew.model.answers import Ruling
from crew.model.cards import Card
from crew.model.deal import Deal, expect_any_deal
from crew.model.game import ruling_on
from crew.model.setup import Setup
from crew.model.translating import with_lang


@with_lang
def check(
    deal: Deal,
    setup: Setup | None = None,
    line: Iterable[Iterable[Card]] | None = None,
    *,
    lang: str | None = None,
) -> Ruling:
    """Judge `line` under `setup`: by default, the deal's own `played` and stated set-up.

    With unknown cards, the ruling says only what holds in every deal that fits. Raises `DealError`
    if there is no `setup` and the deal leaves part of it open, or if there is a `setup` or `line`
    and several deals fit.
    """
    if not expect_any_deal(deal).hidden:
        return ruling_on(deal, setup, line)
    from crew.model.hidden import ruling

    if setup is None and line is None:
        return ruling.hidden_ruling(deal)
    return ruling_on(ruling.only_completion(deal), setup, line)
