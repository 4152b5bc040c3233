import ast
import dataclasses
import inspect
import re
import subprocess
import sys
from pathlib import Path

import pytest

import crew

REFERENCE = (Path(__file__).parents[1] / "docs" / "library.md").read_text()
ROWS = re.findall(r"^\| `(\w+)` \| (.*?) \|", REFERENCE, re.MULTILINE)
INTERNAL = {
    "Deal": {"held", "deck", "edition", "logbook_page", "special", "table", "draft", "collector"}
    | {"draw_open", "begun", "open_choices", "order_assumed"},
    "Position": {"taken", "played", "columns", "final_hands", "play_all", "take_back"},
    "Row": {"axis"},
}


def test_every_name_loads_and_has_its_type_declared():
    stub = ast.parse(Path(crew.__file__).with_suffix(".pyi").read_text())
    imports = [node for node in stub.body if isinstance(node, ast.ImportFrom)]
    declared = {alias.name: node.module for node in imports for alias in node.names}
    assert declared == {name: getattr(crew, name).__module__ for name in crew.__all__}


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
        if value is crew.Position:
            value = value(crew.random_deal(players=3, seed=0, tasks=1))
        public = {attribute for attribute in dir(value) if not attribute.startswith("_")}
        assert set(listed) == public - INTERNAL.get(name, set())


def test_answers_can_gain_fields():
    answers = REFERENCE.partition("### Answers")[2].partition("\n#")[0]
    names = re.findall(r"^\| `(\w+)`", answers, re.MULTILINE)
    assert "Result" in names
    for name in (*names, "Trick"):
        assert all(field.kw_only for field in dataclasses.fields(getattr(crew, name))), name
