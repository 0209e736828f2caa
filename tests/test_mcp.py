"""The MCP server, as the SDK's own client meets it over standard input and output."""

import asyncio
import re
import shutil
import sys

import pytest
from click.testing import CliRunner
from mcp import Client, StdioServerParameters
from sites import page, save, themed
from support import EXAMPLE, HIERSUM, command

import hiersum
from hiersum.cli.mcp import mcp
from hiersum.export.answers import PART_CHARACTERS
from hiersum.jobs import answers

DIARY = [
    f"On day {number} the quince tree grew a little more than before." for number in range(500)
]


def test_an_assistant_can_browse_search_read_and_ask_what_changed(tmp_path):
    site, folder = shutil.copytree(EXAMPLE, tmp_path / "site"), tmp_path / "workspace"
    tree, root = hiersum.run(site, folder), site.as_uri()

    async def converse(client):
        async def ask(tool, fails=False, **arguments):
            result = await client.call_tool(tool, arguments)
            assert result.is_error == fails, result.content
            assert len(result.content[0].text) < PART_CHARACTERS + 1000
            return result.content[0].text

        tools = (await client.list_tools()).tools
        assert {tool.name for tool in tools} == {"browse", "search", "read", "changes"}
        assert all(tool.annotations.read_only_hint and tool.description for tool in tools)

        top, first = await ask("browse"), tree.root.children[0]
        assert all(f"({child.id}, {child.size} pages)" in top for child in tree.root.children)
        assert f"- {tree.root.label.text} <" in top
        below = await ask("browse", topic=first.name)
        assert all(f"<{page.url}>" in below for page in first.pages)

        best = re.search("<(.*?)>", await ask("search", query="What are varroa mites?"))[1]
        assert best == f"{root}/beekeeping/varroa.html"
        assert "\n# Managing varroa mites\n" in await ask("read", url=f"{best}#anywhere")
        assert "/bread/index.html>" in await ask("read", url=f"{root}/bread/")
        assert (await ask("search", query="quince")).startswith("No page matches")

        # A run while it serves is seen at once.
        hiersum.run(save({"diary.html": page("Diary", *DIARY)}, site), folder)
        before = (folder / "store.sqlite").read_bytes()
        assert f"{root}/diary.html" in await ask("search", query="quince")
        assert f"{root}/diary.html" in await ask("changes", since=1)
        assert "diary" not in await ask("changes", since=1, about="varroa")
        parts = [await ask("read", url=f"{root}/diary.html", part=n) for n in (1, 2, 3)]
        assert re.findall("On day.*", "\n".join(parts)) == DIARY
        assert all(f"<{root}/diary.html>" in part for part in parts)
        assert parts[0].endswith("[Part 1 of 3. For more, call again with part=2.]")

        found = await ask("search", query="day 321 quince")
        assert all(f"> {line}" in found for line in DIARY[320:324])
        anchor = re.search("anchor `(.*)`", found)[1]
        text = await ask("read", url=f"{root}/diary.html", anchor=anchor)
        assert re.search("On day.*", text)[0] == DIARY[321]

        assert "no anchor 'x'" in await ask("read", True, url=f"{root}/diary.html", anchor="x")
        assert "has 3 parts" in await ask("read", True, url=f"{root}/diary.html", part=4)
        assert "No page is held" in await ask("read", True, url=f"{root}/missing.html")
        unknown = "no topic 't999'; `browse` gives their ids."
        assert unknown in await ask("browse", True, topic="t999")
        assert unknown in await ask("search", True, query="pear", topic="t999")
        assert "whenever" in await ask("changes", True, since="whenever")
        assert (folder / "store.sqlite").read_bytes() == before

    async def connect():
        server = StdioServerParameters(command=str(HIERSUM), args=["mcp", str(folder)])
        async with Client(server) as client:
            await converse(client)

    asyncio.run(connect())


def test_a_chapter_is_read_by_its_url_however_that_is_spelt(tmp_path):
    book = "".join(
        f"## {name}\n\n" + "\n\n".join(line.replace("quince", name) for line in DIARY) + "\n\n"
        for name in ("Pear", "Nèfle")
    )
    (site := tmp_path / "site").mkdir()
    (site / "book.md").write_text(f"# Book\n\n{book}", encoding="utf-8")
    hiersum.run(site, folder := tmp_path / "workspace")
    url = f"{site.as_uri()}/book.md"
    for fragment in "nèfle", "n%C3%A8fle", "n%c3%a8fle":
        assert answers.Sites([folder]).read(f"{url}#{fragment}", "", 1).startswith("Title: Nèfle\n")
    with pytest.raises(hiersum.HiersumError, match="has 2 chapters"):
        answers.Sites([folder]).read(url, "", 1)


def test_several_sites_are_served_together(tmp_path):
    for name in "pear", "plum":
        pages = themed({name: 4}) | {"care.html": page("Care", f"Prune the {name} in winter.")}
        hiersum.run(save(pages, tmp_path / f"{name}-site"), tmp_path / name)
    sites = answers.Sites([tmp_path / "pear", tmp_path / "plum"])
    assert re.findall(r"^- (\w+):", sites.browse("", "", 1), re.MULTILINE) == ["pear", "plum"]
    both = sites.search("", "prune the plum in winter", "", 2, 1)
    assert re.findall(r"on (\w+); (\w+) match", both) == [("plum", "good"), ("pear", "good")]
    assert "plum" not in sites.search("pear", "prune", "", 9, 1).replace(str(tmp_path), "")
    assert "Prune the plum" in sites.read(re.search("<(.*?)>", both)[1], "", 1)
    for site, topic in ("fig", ""), ("", "t0"):
        with pytest.raises(hiersum.HiersumError, match="as `site`: pear, plum"):
            sites.search(site, "prune", topic, 9, 1)


def test_a_folder_that_is_no_workspace_is_refused_at_once(tmp_path):
    assert "workspace" in command("mcp", tmp_path, code=1, input="").stderr


def test_without_the_sdk_it_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "mcp", None)
    with pytest.raises(hiersum.HiersumError, match=r'pip install "\.\[mcp\]"'):
        CliRunner().invoke(mcp, [str(tmp_path)], catch_exceptions=False)
