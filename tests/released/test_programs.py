"""Programs written against a release run in every later one."""

import subprocess
import sys
from pathlib import Path

import pytest

from support.command import ROOT


@pytest.mark.parametrize("release", ["1.0.0", "1.1.0"])
@pytest.mark.long
def test_a_released_program_runs(release):
    program = Path(__file__).with_name(f"program_{release.replace('.', '_')}.py")
    done = subprocess.run([sys.executable, program], cwd=ROOT, capture_output=True, text=True)
    assert (done.stderr, done.stdout) == ("", "done\n")
