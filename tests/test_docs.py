"""The documentation keeps up with the product."""

import dataclasses
import inspect
import re
import shutil

import click
import pytest
from markdown_it import MarkdownIt
from support import EXAMPLE, ROOT

import hiersum
from hiersum.cli import main

PAGES = ["README.md", *sorted(str(file.relative_to(ROOT)) for file in ROOT.glob("docs/**/*.md"))]
CLI, API = ((ROOT / "docs" / name).read_text("utf-8") for name in ("cli.md", "api.md"))
FLAG = re.compile(r"`(--?[a-z][a-z-]*)")


def tokens(file):
    return MarkdownIt().enable("table").parse(file.read_text("utf-8"))


def anchors(file):
    """The ids that GitHub gives to a page's headings."""
    found = tokens(file)
    titles = (found[n + 1].content for n, token in enumerate(found) if token.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def targets(file):
    inline = (child for token in tokens(file) for child in token.children or ())
    return filter(None, (child.attrGet("href") or child.attrGet("src") for child in inline))


def options(command):
    return [param for param in command.params if isinstance(param, click.Option)]


@pytest.mark.parametrize("name", main.commands)
def test_a_command_is_listed_and_its_flags_and_choices_stand_in_its_section(name):
    assert f"`hiersum {name} " in CLI
    sections = (part.partition("\n") for part in CLI.split("\n## "))
    text = "".join(body for title, _, body in sections if name in re.findall(r"\w+", title))
    for option in options(main.commands[name]):
        assert set(option.opts) <= set(FLAG.findall(text))
        [row] = (row for row in text.splitlines() if option.opts[-1] in FLAG.findall(row[:30]))
        assert all(f"`{choice}`" in row for choice in getattr(option.type, "choices", ()))


def test_no_flag_is_documented_that_does_not_exist():
    real = {flag for c in main.commands.values() for option in options(c) for flag in option.opts}
    assert set(FLAG.findall(CLI)) - real == {"-h"}


@pytest.mark.parametrize("name", hiersum.__all__)
def test_a_public_name_is_documented_with_its_parameters_or_fields(name):
    [row] = re.findall(rf"^\| `{name}\b.*", API, re.MULTILINE)
    public, parts = getattr(hiersum, name), []
    if inspect.isfunction(public):
        parts = inspect.signature(public).parameters
    elif dataclasses.is_dataclass(public):
        parts = [field.name for field in dataclasses.fields(public)]
    assert set(parts) <= set(re.findall(r"\w+", row))


def test_the_examples_of_the_api_run(tmp_path, monkeypatch):
    shutil.copytree(EXAMPLE, tmp_path / "examples" / "site")
    monkeypatch.chdir(tmp_path)
    examples = [
        token.content for token in tokens(ROOT / "docs" / "api.md") if token.info == "python"
    ]
    assert examples
    exec("\n".join(examples), {})


@pytest.mark.parametrize("page", PAGES)
def test_relative_links_lead_somewhere(page):
    def exists(target):
        path, _, anchor = target.partition("#")
        file = (ROOT / page).parent / path if path else ROOT / page
        return file.exists() and (not anchor or anchor in anchors(file))

    assert [link for link in targets(ROOT / page) if ":" not in link and not exists(link)] == []
