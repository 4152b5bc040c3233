"""What an install requires on each platform, and what it says about a solver that it lacks."""

import runpy
import sys
import tomllib
from types import SimpleNamespace as Bag

import pytest
from packaging.requirements import Requirement

from crew.model.language.message import Verbatim, say
from support.command import FRIDAY, ROOT, run

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]


@pytest.mark.parametrize(
    ("system", "machine", "needed"),
    [
        ("linux", "x86_64", True),
        ("linux", "aarch64", True),
        ("darwin", "arm64", True),
        ("win32", "AMD64", True),
        ("emscripten", "wasm32", True),
        ("win32", "ARM64", False),
        ("linux", "armv7l", False),
        ("freebsd14", "amd64", False),
    ],
)
def test_python_sat_is_required_where_it_has_a_wheel(system, machine, needed):
    [sat] = [need for need in map(Requirement, PROJECT["dependencies"]) if need.marker]
    assert sat.marker.evaluate({"sys_platform": system, "platform_machine": machine}) == needed


@pytest.mark.parametrize(
    ("python", "free_threaded", "system", "tag", "needed"),
    [
        (11, 0, "linux", "manylinux_2_28_x86_64", True),
        (14, 1, "linux", "manylinux_2_28_aarch64", True),
        (14, 0, "darwin", "macosx_11_0_arm64", True),
        (14, 0, "win32", "win_amd64", True),
        (14, 1, "win32", "win_amd64", False),
        (14, 0, "linux", "musllinux_1_2_x86_64", False),
        (15, 0, "linux", "manylinux_2_28_x86_64", False),
        (13, 0, "win32", "win_arm64", False),
        (13, 0, "linux", "manylinux_2_28_armv7l", False),
    ],
)
def test_and_so_is_ortools(python, free_threaded, system, tag, needed):
    provider = runpy.run_path(ROOT / "src" / "wheels.py")["dynamic_metadata"]
    provider.__globals__.update(
        sys=Bag(implementation=Bag(name="cpython"), version_info=(3, python), platform=system),
        sysconfig=Bag(get_config_var={"Py_GIL_DISABLED": free_threaded}.get),
        platform_tags=lambda: [tag],
    )
    names = [Requirement(need).name for need in provider({}, PROJECT)["dependencies"]]
    assert names == ["ortools"] * needed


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
    for module in (adapter, "cadical"):
        monkeypatch.delitem(sys.modules, f"crew.solver.engines.{module}", raising=False)
        monkeypatch.delattr(f"crew.solver.engines.{module}", raising=False)
    done = run(*args.split(), FRIDAY)
    assert (done.returncode, done.stdout) == (2, "")
    assert say("engine.absent", library=Verbatim(library), picky=library == "ortools") in done.said
