"""What an install requires on each platform, and what it says about a solver that it lacks."""

import sys
import tomllib

import pytest
from packaging.requirements import Requirement

from crew.model.language.message import Verbatim, say
from support.command import FRIDAY, ROOT, run


@pytest.mark.parametrize(
    ("python", "system", "machine", "solvers"),
    [
        ("3.11", "linux", "x86_64", {"ortools", "python-sat"}),
        ("3.14", "linux", "aarch64", {"ortools", "python-sat"}),
        ("3.14", "darwin", "arm64", {"ortools", "python-sat"}),
        ("3.14", "win32", "AMD64", {"ortools", "python-sat"}),
        ("3.15", "linux", "x86_64", {"python-sat"}),
        ("3.15", "darwin", "arm64", {"python-sat"}),
        ("3.15", "win32", "AMD64", {"python-sat"}),
        ("3.14", "emscripten", "wasm32", {"python-sat"}),
        ("3.13", "win32", "ARM64", set()),
        ("3.13", "linux", "armv7l", set()),
        ("3.13", "freebsd14", "amd64", set()),
    ],
)
def test_a_solver_is_required_where_it_has_a_wheel(python, system, machine, solvers):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    place = {"python_version": python, "sys_platform": system, "platform_machine": machine}
    needs = map(Requirement, project["dependencies"])
    assert {need.name for need in needs if need.marker and need.marker.evaluate(place)} == solvers


@pytest.mark.parametrize(
    ("args", "library"),
    [
        ("solve --engine cpsat", "ortools"),
        ("solve --shortest", "ortools"),
        ("export --format cpsat", "ortools"),
        ("solve --engine sat", "python-sat"),
    ],
)
def test_an_absent_solver_is_named(monkeypatch, args, library):
    package, adapter = ("ortools", "cpsat") if library == "ortools" else ("pysat", "sat")
    for name in [package, *(name for name in sys.modules if name.startswith(f"{package}."))]:
        monkeypatch.setitem(sys.modules, name, None)
    monkeypatch.delitem(sys.modules, f"crew.solver.engines.{adapter}", raising=False)
    monkeypatch.delattr(f"crew.solver.engines.{adapter}", raising=False)
    done = run(*args.split(), FRIDAY)
    assert (done.returncode, done.stdout) == (2, "")
    assert say("engine.absent", library=Verbatim(library), picky=library == "ortools") in done.said
