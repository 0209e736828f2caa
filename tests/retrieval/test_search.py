"""Search as its users meet it, on a workspace that was really built."""

import json
import random
import shutil
import string

import pytest
from sites import article, page, save, themed
from support import ROOT, command

import hiersum

FILLER = "It is a long story, and the rest of it is told on another day of the year. "
PAGES = themed({"pear": 5, "plum": 5}) | {
    "vacuum.html": page("Vacuum", "This frees the room that dead rows take."),
    "chores.html": page("Chores", "We vacuum on Monday, vacuum on Friday, and vacuum on Sunday."),
    "memory.html": page("Memory", FILLER * 9 + "Set shared_buffers to a quarter. " + FILLER * 8),
    "sharing.html": page("Lending", "These shared buffers are lent out, as shared buffers are."),
    "slots.html": page("Standbys", "A replication slot keeps the log that a standby lacks."),
    "apart.html": page("Games", f"A slot takes a coin. {FILLER}", "Its replication is banned."),
    "city.html": page("Towns", "One city has a café, and a library with a backup."),
    "cpp.html": page("Compilers", "We write C++ here, and pass --pedantic to it."),
    "c.html": page("Kernels", "We write C here."),
    "where.html": page("Filters", "WHERE keeps some rows."),
    "x17.html": page("Model 17", "It has four wheels."),
    "pointer.html": page("Errands", f'{FILLER}Fetch the <a href="x17.html">barrow</a> at noon.'),
    "bees.html": page("养蜂", "春天的时候蜜蜂开始采集花粉和花蜜。", language="zh"),
    "days.html": page("日子", "今天的天气很好,我们去看花。", language="zh"),
    "es.html": page("Música", "Las canciones del trabajo suenan cada mañana.", language="es"),
}


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    folder = tmp_path_factory.mktemp("search")
    hiersum.run(save(PAGES, folder / "site"), folder / "workspace")
    return folder / "workspace"


def names(hits):
    return [hit.url.rpartition("/")[2].removesuffix(".html") for hit in hits]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("VACUUM", ["vacuum", "chores"]),
        ("backups", ["city"]),
        ("cities", ["city"]),
        ("CAFE", ["city"]),
        ("shared_buffers", ["memory"]),
        ("shared buffers", ["sharing", "memory"]),
        ("replication slots", ["slots", "apart"]),
        ("What is a replication slot?", ["slots", "apart"]),
        ('"replication slot"', ["slots"]),
        ("“replication slot”", ["slots"]),
        ('"replication slot', ["slots", "apart"]),
        ('"standby replication"', ["slots", "apart"]),
        ("c++", ["cpp"]),
        ("where", ["where"]),
        ("barrow", ["x17", "pointer"]),
        ("蜜蜂采集花粉", ["bees"]),
        ("天气", ["days"]),
        ("cancion", ["es"]),
        ("trabajo", ["es"]),
        ("what is a zeppelin?", []),
        ("", []),
        ("?!", []),
    ],
)
def test_queries_are_read_as_people_type_them(workspace, query, expected):
    assert names(hiersum.search(workspace, query)) == expected


def test_no_query_is_an_error(workspace):
    chance = random.Random(1)
    pieces = [*string.punctuation, *" \0\ud800“", "AND", "NEAR(", "pear", "蜂", "é", "a " * 500]
    for _ in range(60):
        query = "".join(chance.choices(pieces, k=chance.randint(1, 8)))
        assert "vacuum" in names(hiersum.search(workspace, f"dead rows {query}", limit=50))


def test_a_hit_has_its_topic_and_the_words_around_the_match(workspace):
    hit = hiersum.search(workspace, "shared_buffers")[0]
    tree = hiersum.load(workspace)
    [topic] = (t for t in tree.root.walk() if hit.url in {page.url for page in t.pages})
    assert (hit.title, hit.topic_id) == ("Memory", topic.id)
    assert hit.topic_path.endswith(topic.name)
    assert hit.snippet.startswith("Set shared_buffers to a quarter. It is")
    assert hiersum.search(workspace, "barrow")[0].snippet == "It has four wheels."


def test_a_topic_and_a_limit_narrow_a_search(workspace):
    topic = hiersum.load(workspace).root.children[0]
    inside = {page.url for below in topic.walk() for page in below.pages}
    everywhere = hiersum.search(workspace, "pear plum rows slot", limit=50)
    expected = [hit for hit in everywhere if hit.url in inside]
    assert 0 < len(expected) < len(everywhere)
    assert hiersum.search(workspace, "pear plum rows slot", 50, topic=topic.name) == expected
    assert hiersum.search(workspace, "pear plum rows slot", limit=2) == everywhere[:2]
    for wrong, message in ({"topic": "t999"}, "no topic 't999'"), ({"limit": 0}, "1 or more"):
        with pytest.raises(hiersum.HiersumError, match=message):
            hiersum.search(workspace, "pear", **wrong)


def test_the_command_gives_what_the_function_does(workspace):
    found = json.loads(command("search", workspace, "dead", "rows", "--format=json").stdout)
    hits = [hit.to_dict() for hit in hiersum.search(workspace, "dead rows")]
    assert found == {"format": 1, "query": "dead rows", "hits": hits}
    assert command("search", workspace, "--pedantic").stdout.startswith("Compilers  ")
    for words in ("a", "--limt", 3), ("--limt", 3, "a"):
        assert "no option --limt" in command("search", workspace, *words, code=2).stderr


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_each_run_keeps_the_index_current(database, request, monkeypatch, tmp_path, workspace):
    if database == "postgres":
        monkeypatch.setenv("HIERSUM_STORE", request.getfixturevalue("postgres"))
    before = PAGES | {
        "zeppelin.html": article("zeppelin", 0),
        "city.html": page("Towns", "One city has a zeppelin."),
        "pointer.html": PAGES["pointer.html"].replace("barrow", "zeppelin"),
    }
    hiersum.run(site := save(before, tmp_path / "site"), updated := tmp_path / "workspace")
    assert {*names(hiersum.search(updated, "zeppelin"))} == {"zeppelin", "city", "pointer", "x17"}
    (save(PAGES, site) / "zeppelin.html").unlink()
    hiersum.run(updated)
    assert hiersum.search(updated, "zeppelin") == []
    for query in "barrow", "a city with a backup", "pear", "花粉":
        ours, fresh = (hiersum.search(folder, query) for folder in (updated, workspace))
        assert {(h.title, h.score, h.snippet) for h in ours} == {
            (h.title, h.score, h.snippet) for h in fresh
        }


def test_a_workspace_from_before_the_index_still_answers(tmp_path, caplog):
    old = shutil.copytree(ROOT / "tests/released/format-1/workspace", tmp_path / "old")
    wanted = hiersum.load(old).root.children[0].pages[-1]
    assert hiersum.search(old, wanted.title)[0].url == wanted.url
    assert f"run 'hiersum build {old}'" in caplog.text
