"""The guides' commands run, and print what the guides show.

A `console` block is run, and shows standard output. In it, a line of `…` stands for a cut. An `sh`
block holds commands that need a network or never end, so they are only parsed.

To rewrite the shown output from a real run: `HIERSUM_REWRITE_GUIDES=1 pytest tests/test_guides.py`
"""

import os
import re
import shlex
import shutil
import subprocess
from difflib import SequenceMatcher
from itertools import groupby

import pytest
import warm
from support import EXAMPLE, ROOT, warmly

from hiersum.cli import main

GUIDES = sorted((ROOT / "docs" / "guides").glob("*.md"))
CUT = "…"
# A command, and the lines up to the next one or to the end of its block.
STEP = re.compile(r"^\$ (.*)\n((?:(?!\$ |```).*\n)*)", re.MULTILINE)
TIME = re.compile(r"\d{4}-\d\d-\d\d([ T][\d:]+)?")


def output_of(line, folder):
    hiersum = f'hiersum() {{ {shlex.join(warmly(warm.COMMAND_LINE))} "$@"; }}'
    words, environment = ["sh", "-c", f"{hiersum}; {line}"], os.environ | {"COLUMNS": "120"}
    done = subprocess.run(words, cwd=folder, env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, ""), line
    return done.stdout.replace(folder.as_uri(), f"file:///{CUT}").splitlines()


def cut_like(shown, real):
    """For each run of shown lines, the real ones most like it; all of them if nothing is cut."""
    if CUT not in shown:
        return real
    kept = []
    for run in (list(lines) for is_cut, lines in groupby(shown, CUT.__eq__) if not is_cut):
        windows = ("\n".join(real[n : n + len(run)]) for n in range(len(real)))
        likeness = [SequenceMatcher(None, "\n".join(run), text).ratio() for text in windows]
        start = likeness.index(max(likeness)) if real else 0
        kept += [CUT] * (start > 0) + real[start : start + len(run)]
        real = real[start + len(run) :]
    return kept + [CUT] * bool(real)


@pytest.mark.parametrize("guide", GUIDES, ids=lambda guide: guide.stem)
def test_a_guide_shows_what_its_commands_print(guide, tmp_path, monkeypatch):
    def replay(step):
        lines = cut_like(step[2].splitlines(), output_of(step[1], tmp_path))
        return "\n".join([f"$ {step[1]}", *lines, ""])

    shutil.copytree(EXAMPLE, tmp_path / "examples" / "site")
    shown = guide.read_text("utf-8")
    real, steps = STEP.subn(replay, shown)
    assert steps
    if os.environ.get("HIERSUM_REWRITE_GUIDES"):
        guide.write_text(real, "utf-8")
    else:
        assert TIME.sub("", shown) == TIME.sub("", real)

    monkeypatch.chdir(tmp_path)
    for line in re.findall(r"^hiersum (.*)", shown, re.MULTILINE):
        name, *arguments = shlex.split(line)
        main.commands[name].make_context(name, arguments)
