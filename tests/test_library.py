import ast
import subprocess
import sys
from pathlib import Path

import crew


def test_every_name_loads_and_has_its_type_declared():
    stub = ast.parse(Path(crew.__file__).with_suffix(".pyi").read_text())
    imports = [node for node in stub.body if isinstance(node, ast.ImportFrom)]
    declared = {alias.name: node.module for node in imports for alias in node.names}
    assert declared == {name: getattr(crew, name).__module__ for name in crew.__all__}


def test_importing_crew_loads_no_engine():
    code = "import crew, sys; crew.solve; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pysat", "ortools", "rich", "typer"} & set(loaded)
