"""Arguments, blunders and rescues leave no English in another language."""

from fnmatch import filter as matching
from importlib import import_module

import pytest

import crew
from crew.model.language.render import ENGLISH
from crew.solver.analysis.argument.arguer import argue
from crew.solver.analysis.argument.clauses.base import Clause
from crew.solver.analysis.why.repairs import rescues
from crew.solver.clock import Clock
from support.argued import DEALS, deal_of
from support.lost import lost_position
from support.words import KOREAN, english_left, keys, templates


def records(kind=Clause):
    return {kind}.union(*map(records, kind.__subclasses__()))


def picked(entry):
    """The arguments that pick its forms."""
    if isinstance(entry, str):
        return set()
    ((name, cases),) = entry.items()
    return {name}.union(*map(picked, cases.values()))


def test_each_record_has_its_entry_which_asks_for_no_more_than_its_fields():
    import_module("crew.solver.analysis.given_up")  # which has records too
    by_key = {f"clause.{kind.NAME}": kind for kind in records() - {Clause}}
    told = set(matching(ENGLISH.entries, "clause.*"))
    untold = {kind.NAME for key, kind in by_key.items() if key not in told}
    assert {name for name in untold if not by_key[f"clause.{name}"].__subclasses__()} == {
        "demanded"
    }
    for key in told:
        by_key[key].complete()
        entry, fields = ENGLISH.entries[key], set(by_key[key].FIELDS)
        slots = [part for form in templates(entry) for part in form.split("{")[1:]]
        names = {slot.split("}")[0].split(":")[0].lower() for slot in slots}
        assert names | picked(entry) <= fields, key


def test_no_english_is_left_in_an_argument():
    deals = [*map(deal_of, DEALS), *map(lost_position, range(1, 19))]
    said = [step.text.message for d in deals for step in argue(d, Clock(None), quickly=True)]
    assert len(matching(keys(said), "clause.*")) > 35
    assert english_left(" ".join(map(KOREAN.text, said)), "Ada Ben Cy JARVIS") == set()


@pytest.mark.usefixtures("no_arguer")
def test_no_english_is_left_in_a_blunder_or_a_rescue():
    said = []
    for deal in map(deal_of, DEALS):
        said += [message for message, _ in rescues(deal, crew.why(deal).repairs)]
    for deal in map(lost_position, (207, 216, 224, 226, 228, 244)):
        said += [sentence.message for sentence in crew.review(deal).blunder.why]
    assert {"repair.give-task", "repair.drop-token", "blunder.clash"} < keys(said)
    assert english_left(" ".join(map(KOREAN.text, said)), "Ada Ben Cy JARVIS") == set()


def test_an_argument_in_english():
    assert crew.why(deal_of("the lead cannot be lost")).argument == (
        "Ada has the lead. To get the lead, Ben or Cy must win a trick that somebody else leads."
        " Ben and Cy hold no rocket.",
        "Ada holds no pink or blue that Ben or Cy could outrank. So Ada has to win every trick.",
        "Cy must win at least 1 trick. But that has been ruled out above.",
    )
