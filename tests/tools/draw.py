"""Redraws solve.svg from the real output of `crew solve`: python tests/tools/draw.py"""

import io
import os
import subprocess
from pathlib import Path

from rich.console import Console
from rich.terminal_theme import MONOKAI
from rich.text import Text

IMAGES = Path(__file__).parents[2] / "docs" / "images"
COMMAND = "crew solve fixtures/friday.crew"
WIDTH = 80
# rich's own template fetches a web font.
TEMPLATE = """\
<svg viewBox="0 0 {width} {height}" xmlns="http://www.w3.org/2000/svg">
<style>
.{unique_id}-matrix {{
    font-family: "DejaVu Sans Mono", Menlo, Consolas, monospace;
    font-size: {char_height}px;
}}
{styles}
</style>
<defs>{lines}</defs>
{chrome}
<g transform="translate({terminal_x}, {terminal_y})" class="{unique_id}-matrix">{matrix}</g>
</svg>
"""

if __name__ == "__main__":
    terminal = {"FORCE_COLOR": "1", "NO_COLOR": "", "TERM": "xterm-256color", "COLUMNS": str(WIDTH)}
    output = subprocess.check_output(
        COMMAND.split(), cwd=IMAGES.parents[1], env=os.environ | terminal, text=True
    )
    console = Console(record=True, width=WIDTH, file=io.StringIO())
    console.print(Text.from_ansi(f"$ {COMMAND}\n{output.rstrip()}"))
    console.save_svg(str(IMAGES / "solve.svg"), title="", theme=MONOKAI, code_format=TEMPLATE)
