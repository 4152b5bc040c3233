import dataclasses
import inspect
import re
import subprocess
import sys
from pathlib import Path

import pytest

import crew

REFERENCE = (Path(__file__).parents[1] / "docs" / "library.md").read_text(encoding="utf-8")
ROWS = re.findall(r"^\| `(\w+)` \| (.*?) \|", REFERENCE, re.MULTILINE)
INTERNAL = {
    "Ruling": {"failed"},
    "Deal": {"held", "deck", "edition", "logbook_page", "special", "table", "draft", "collector"}
    | {"draw_open", "begun", "open_choices", "order_assumed", "any_leader", "refilled", "before"}
    | {"holders", "player", "signal", "setup", "splits", "may_be_chosen", "collector_open"}
    | {"tokens_open", "unstated", "due_choices", "face_down", "splits_at_first"},
    "Bot": {"choice"},
    "Position": {"taken", "played", "columns", "final_hands", "play_all", "take_back"},
    "Game": {"opening", "replay", "play_all", "tells_apart", "draw_open", "standing", "blanks"}
    | {"confirm_win"},
    "Row": {"axis", "value"},
}


def test_every_name_loads_and_is_typed():
    values = [getattr(crew, name) for name in crew.__all__]
    assert [value.__name__ for value in values] == crew.__all__
    for function in filter(inspect.isfunction, values):
        signature = inspect.signature(function)
        kinds = [
            signature.return_annotation,
            *(p.annotation for p in signature.parameters.values()),
        ]
        assert inspect.Signature.empty not in kinds, function


def test_importing_crew_loads_no_engine():
    code = "import crew, sys; crew.solve; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pysat", "ortools", "rich", "typer"} & set(loaded)


def test_the_reference_names_exactly_the_library():
    assert sorted(name for name, _ in ROWS) == crew.__all__


@pytest.mark.parametrize("name", sorted({name for name, _ in ROWS}))
def test_the_reference_lists_every_argument_and_attribute(name):
    value = getattr(crew, name)
    listed = re.sub(r"\(.*?\)|`|\*, ", "", dict(ROWS)[name]).split(", ")
    if not inspect.isclass(value):
        assert listed == list(inspect.signature(value).parameters)
    elif issubclass(value, Exception):
        assert issubclass(value, crew.CrewError)
    else:
        deal = crew.random_deal(players=3, seed=0, tasks=1, owners=True)
        if value in (crew.Position, crew.Game):
            value = value(deal)
        value = deal if value is crew.Deal else value
        public = {attribute for attribute in dir(value) if not attribute.startswith("_")}
        assert set(listed) == public - INTERNAL.get(name, set())


def test_answers_can_gain_fields():
    answers = REFERENCE.partition("### Answers")[2].partition("\n#")[0]
    names = re.findall(r"^\| `(\w+)`", answers, re.MULTILINE)
    assert "Result" in names
    for name in (*names, "Trick"):
        assert all(field.kw_only for field in dataclasses.fields(getattr(crew, name))), name


TAKING_A_DEAL = "solve check moves review advise draft why export compare_readings Game Position"


@pytest.mark.parametrize("name", TAKING_A_DEAL.split())
@pytest.mark.parametrize("wrong", ["deal.crew", {}, None])
def test_what_is_no_deal_gets_an_error_that_says_what_to_pass(name, wrong):
    with pytest.raises(TypeError, match=r"crew\.load"):
        getattr(crew, name)(wrong)


def test_the_parts_of_a_deal_are_records():
    with pytest.raises(TypeError, match=r"tasks\[0\] must be a crew.Task, not dict"):
        crew.Deal([["R4"], ["P1"], ["P2"]], [{"card": "P1"}])
    with pytest.raises(TypeError, match="expected a Setup"):
        crew.check(crew.Deal([["R4"], ["P1"], ["P2"]]), [["R4", "P1", "P2"]])


def test_the_examples_run(capsys, monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[1])
    for example in re.findall(r"^```python\n(.*?)^```", REFERENCE, re.M | re.S):
        exec(example, {"crew": crew})
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()] == ["winnable", "won"]
