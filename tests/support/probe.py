"""Stands in for the app's door, so that a test can run any Python behind a host."""

import json


def answer(text):
    """Runs the question's `code`, and answers with what that leaves in `result`."""
    names = json.loads(text)
    exec(names.get("code", ""), names)
    return json.dumps(names.get("result", {}))
