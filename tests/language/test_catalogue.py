"""The catalogue against the source: every key and argument fits, and no sentence is elsewhere."""

import ast
import re
from fnmatch import fnmatch
from functools import cache

import pytest

from crew.model.cards import BIT
from crew.model.language.render import ENGLISH, PARTS
from support.command import ROOT
from support.words import templates

ENTRIES = ENGLISH.entries
# The renderer's own.
BUILT_IN = ("thousands", "percent", "list.*")


def sources(pattern):
    return [path for top in ("model", "solver", "cli") for path in (ROOT / top).rglob(pattern)]


def patterns(node):
    """The keys that an expression may give, with `*` for a part that is worked out."""
    if isinstance(node, ast.IfExp):
        return patterns(node.body) + patterns(node.orelse)
    if isinstance(node, ast.JoinedStr):
        return ["".join(v.value if isinstance(v, ast.Constant) else "*" for v in node.values)]
    assert isinstance(node, ast.Constant), f"a key is written out: {ast.unparse(node)}"
    return [node.value]


@cache
def calls():
    """For each `say`: its key, and the names of its arguments, or None if they are not plain."""
    found = []
    for path in sources("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "say":
                names = {keyword.arg for keyword in node.keywords}
                found += [(key, None if None in names else names) for key in patterns(node.args[0])]
    for path in sources("*.js"):
        for _, key in re.findall(r"""\b(?:say|words)\(\s*(["`])(.+?)\1""", path.read_text()):
            found.append((re.sub(r"\$\{.*?\}", "*", key), None))
    return found


def arguments(entry):
    """Those that fill a slot or pick a form."""
    if isinstance(entry, str):
        slots = (part[1:-1].split(":")[0] for part in re.findall(PARTS, entry) if part[0] == "{")
        return {name.lower() for name in slots if name not in BIT}
    ((name, cases),) = entry.items()
    return {name}.union(*map(arguments, cases.values())) - {"form"}


@pytest.mark.long
def test_every_message_has_its_entry_and_just_its_arguments():
    for key, names in calls():
        entries = [ENTRIES[each] for each in ENTRIES if fnmatch(each, key)]
        assert entries, key
        if names is not None and "*" not in key:
            assert arguments(entries[0]) == names, key


def test_every_entry_is_used():
    used = {key for key, _ in calls()}.union(BUILT_IN)
    families = [key for key in used if "*" in key]
    assert [k for k in ENTRIES if k not in used and not any(fnmatch(k, f) for f in families)] == []


def test_every_entry_has_a_form_for_any_value():
    def complete(entry):
        if isinstance(entry, str):
            return True
        (cases,) = entry.values()
        return "other" in cases and all(map(complete, cases.values()))

    assert [key for key, entry in ENTRIES.items() if not complete(entry)] == []


def test_marks_are_closed_and_a_card_is_a_slot():
    for key, entry in ENTRIES.items():
        for template in templates(entry):
            assert template.count("`") % 2 == template.count("**") % 2 == 0, key
            outside = re.sub(r"`.*?`|\{.*?\}", "", template)
            assert not re.search(r"\b([PBGY][1-9]|R[1-4])\b", outside), key
