"""Search as its users meet it, on a workspace that was really built."""

import json
import random
import shutil
import string

import pytest
from sites import article, page, save, themed
from support import ROOT, command

import hiersum
from hiersum.jobs.search import search
from hiersum.pipeline import indexing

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
    "mail.html": page("Post", "Send us an e-mail about the checkup."),
    "inbox.html": page("Letters", "Each email is read at the check-up."),
    "doctor.html": page("Surgery", "A physician treats the illness of each patient in hospital."),
    "manual.html": page(
        "Manual", *[FILLER] * 30, "Oil the hinges monthly.", "Use linseed."
    ).replace("<p>Oil", "<h2 id=care>Care</h2><p>Oil"),
    "plain.html": page("Notes", *[FILLER] * 30, "Sharpen the well-worn shears in spring."),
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
        ('"standby replication"', ["slots"]),
        ("c++", ["cpp"]),
        ("where", ["where"]),
        ("barrow", ["x17", "pointer"]),
        ("蜜蜂采集花粉", ["bees"]),
        ("天气", ["days"]),
        ("cancion", ["es"]),
        ("trabajo", ["es"]),
        ("email", ["inbox", "mail"]),
        ("e-mail", ["mail", "inbox"]),
        ("what is a zeppelin?", []),
        ("", []),
        ("?!", []),
    ],
)
def test_queries_are_read_as_people_type_them(workspace, query, expected):
    good = [hit for hit in hiersum.search(workspace, query) if hit.match == "good"]
    assert names(good) == expected


def test_a_page_is_found_by_its_meaning_and_nonsense_finds_none(workspace):
    assert names(hiersum.search(workspace, "sick people see doctors"))[0] == "doctor"
    assert command("search", workspace, "xqzzy").stdout == "No page matches.\n"


def test_without_a_good_match_that_is_said_first(workspace):
    hits = hiersum.search(workspace, "rent a zeppelin on Monday")
    assert "chores" in names(hits)
    assert {hit.match for hit in hits} == {"weak"}
    assert command("search", workspace, "rent a zeppelin on Monday").stdout.startswith("No page m")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Vaccum on Monday?", "vacuum on Monday?"),
        ("replicaiton slot", "replication slot"),
        ("a quartet", None),  # A word of the language, though the site only has "quarter".
        ('"vaccum"', None),
    ],
)
def test_a_misspelt_word_is_taken_for_the_sites_nearest(workspace, typed, meant):
    found = search(workspace, typed, 5)
    assert found.corrected == meant
    assert found.hits == search(workspace, meant or typed, 5).hits


def test_a_hit_opens_at_its_passage(workspace):
    hit = hiersum.search(workspace, "oil hinges")[0]
    assert (hit.snippet, hit.anchor) == ("Oil the hinges monthly.", "care")
    assert hit.passage.endswith("Care\nOil the hinges monthly.\nUse linseed.")
    hit = hiersum.search(workspace, "shears")[0]
    assert hit.anchor == ":~:text=Sharpen%20the%20well%2Dworn%20shears%20in%20spring."


def test_a_topic_is_found_by_its_name(workspace):
    topic = hiersum.load(workspace).root.children[0]
    assert search(workspace, topic.name.lower(), 1).topics[0].id == topic.id


def test_a_listing_is_found_by_its_name_and_not_for_what_it_repeats(tmp_path):
    posts = themed({"pear": 6, "plum": 6})
    links = "".join(f'<li><a href="../{url}">Pear story {url}</a>' for url in list(posts)[3:9])
    tags = {
        f"tag/{t}.html": f"<h1>Tag: {t}</h1><ul>{links}</ul>" for t in ("autumn", "fruit", "sweet")
    }
    hiersum.run(save(posts | tags, tmp_path / "site"), folder := tmp_path / "workspace")
    assert "autumn" not in names(hiersum.search(folder, "pear"))
    assert names(hiersum.search(folder, "autumn"))[0] == "autumn"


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
    topics = hiersum.load(workspace).root.children
    [topic] = (t for t in topics if any("pear-0" in p.url for b in t.walk() for p in b.pages))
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
    assert found == {
        "format": 1,
        "query": "dead rows",
        "corrected": None,
        "topics": [],
        "hits": hits,
    }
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
    embedded, page_vectors = [], indexing.page_vectors

    def counted(model, pages):
        embedded.extend(text.title for text in pages.values())
        return page_vectors(model, pages)

    monkeypatch.setattr(indexing, "page_vectors", counted)
    hiersum.run(updated)
    assert sorted(embedded) == ["Errands", "Towns"]
    assert hiersum.search(updated, "zeppelin") == []
    for query in "barrow", "a city with a backup", "pear", "花粉":
        ours, fresh = (hiersum.search(folder, query) for folder in (updated, workspace))
        assert {(h.title, round(h.score, 1), h.snippet) for h in ours} == {
            (h.title, round(h.score, 1), h.snippet) for h in fresh
        }


def test_a_workspace_from_before_the_vectors_answers_by_words(tmp_path, caplog):
    old = shutil.copytree(ROOT / "tests/released/format-2/workspace", tmp_path / "old")
    wanted = hiersum.load(old).root.children[0].pages[-1]
    assert hiersum.search(old, wanted.title)[0].url == wanted.url
    assert search(old, "sourdouhg", 1).corrected == "sourdough"
    assert f"run 'hiersum build {old}'" in caplog.text
