"""The answer of `crew why`: what clashes, the argument if there is one, and the rescues."""

from collections.abc import Iterable

from rich.console import Group, RenderableType

from crew.cli.views.page import grid, plain, prose, section
from crew.cli.views.parts.hands import hands_view, sentence_about
from crew.cli.views.solving.result import verdict_line
from crew.model.deal import Deal
from crew.model.sentences import NO_ANSWER, deal_words
from crew.solver.why.explanation import Core, Explanation

_NO_REASON = {
    "winnable": ", so there is nothing to explain. `crew solve` shows how.",
    "unknown": NO_ANSWER,
}


def why_view(deal: Deal, explanation: Explanation) -> RenderableType:
    core = explanation.core
    if core is None:
        return verdict_line(explanation.verdict, _NO_REASON[explanation.verdict])
    parts: list[RenderableType] = [
        verdict_line("unwinnable", _summary(deal, core)),
        _bullets(sentence_about(deal, words) for words in core.words),
    ]
    if len(core.words) > 1 and core.minimal:
        parts.append(plain("Without any one of these, the others can be met."))
    parts += [plain(deal_words(deal), "dim"), hands_view(deal)]
    if explanation.argument:
        parts.append(section("Why", prose(" ".join(explanation.argument))))
    if explanation.repairs:
        parts.append(section("Rescues", _bullets(prose(r.text) for r in explanation.repairs)))
    elif explanation.complete:
        parts.append(section("Rescues", plain("None of the single changes that were tried wins.")))
    if not explanation.complete:
        shorter = "" if core.minimal else "a shorter reason and "
        parts.append(plain(f"\nThe time limit ended the search for {shorter}more rescues."))
    return Group(*parts)


def _summary(deal: Deal, core: Core) -> str:
    if not core.words:
        return ": the stated draw allows no first trick."
    clash = "this cannot be met" if len(core.words) == 1 else "these cannot be met together"
    if deal.played:
        clash += " after the cards that were played"
    elif deal.distress is True:
        clash += ", even with a distress signal"
    elif any(deal.tasks[number].owner is None for number in core.tasks):
        clash += ", however the open tasks are shared out"
    return f": {clash}."


def _bullets(items: Iterable[RenderableType]) -> RenderableType:
    return grid([plain("-", "dim"), item] for item in items)
