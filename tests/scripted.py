"""Pages that scripts draw, and the browser that they need."""

import json
import shutil
from importlib.util import find_spec

from support import missing
from web import Reply


def need_browser():
    if not (find_spec("playwright") and any(map(shutil.which, ("chromium", "google-chrome")))):
        missing("Playwright or Chromium is not installed.")


def shell(code, body='<div id="app"></div>', **headers):
    """A page whose script can `show(markup)`, and `get(url)` as text."""
    helpers = """
        const show = (markup) => { document.getElementById("app").innerHTML += markup };
        const get = async (...request) => (await fetch(...request)).text();
    """
    markup = f'<!doctype html><meta charset="utf-8">{body}<script type="module">{helpers}{code}'
    return Reply(f"{markup}</script>".encode(), headers=headers)


def script(code, **headers):
    return Reply(code.encode(), headers={"Content-Type": "text/javascript", **headers})


def data(text, **headers):
    return Reply(text.encode(), headers={"Content-Type": "text/plain; charset=utf-8", **headers})


def showing(markup):
    return f"show({json.dumps(markup)});"
