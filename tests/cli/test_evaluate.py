"""Measuring, and digesting, a workspace."""

import json

import pytest
from pytest import approx
from support import EXAMPLE, command


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    folder = tmp_path_factory.mktemp("workspace")
    command("run", EXAMPLE, "-o", folder)
    return folder


@pytest.fixture
def topics(workspace):
    return json.loads((workspace / "tree.json").read_bytes())["root"]["children"]


def urls(topic):
    below = [url for child in topic["children"] for url in urls(child)]
    return [page["url"] for page in topic["pages"]] + below


def result(*arguments):
    return json.loads(command(*arguments, "--format", "json").stdout)


def test_compare_holds_the_trees_own_row_among_eight(workspace):
    (own,) = result("evaluate", workspace)["rows"]
    rows = result("evaluate", workspace, "--compare")["rows"]
    assert (own["units"], own["linkage"]) == ("nest+link", "average")
    assert own in rows
    assert len({row["c_det"] for row in rows}) == 8
    for average, complete in zip(rows[::2], rows[1::2], strict=True):
        assert average["c_det"] == approx(average["c_in"] + average["c_out"], abs=2e-4)
        assert 0 < complete["cophenetic"] < average["cophenetic"] <= 1


def test_the_trees_own_topics_cost_nothing_to_detect(workspace, topics, tmp_path):
    rows = [f"{url},Mine {topic['id']}" for topic in topics for url in urls(topic)]
    (sheet := tmp_path / "topics.csv").write_text("\n".join(rows))
    measured = result("evaluate", workspace, "--topics", sheet)
    assert [row["match"] for row in measured["rows"]] == [topic["name"] for topic in topics]
    assert (measured["mean"]["c_det"], measured["mean"]["f1"]) == (0, 1)
    last = command("evaluate", workspace, "--topics", sheet).stdout.splitlines()[-1].split()
    assert (last[0], last[-1]) == ("(mean)", "1.000")


def test_a_digest_of_one_topic_quotes_its_pages(workspace, topics):
    subevents = result("digest", workspace, "--topic", topics[1]["id"])["subevents"]
    assert {q["url"] for each in subevents for q in each["sentences"]} == set(urls(topics[1]))


def test_relative_utility_of_a_saved_digest(tmp_path):
    a, b, c = "Bees make honey in summer.", "Hens lay eggs daily.", "Rye bread keeps well."
    (article := tmp_path / "a.txt").write_text(f"{a}\n\n{c}")
    (saved := tmp_path / "digest.json").write_text(json.dumps(result("digest", article)))
    sheet = tmp_path / "judges.csv"

    sheet.write_text(f"sentence,J1,J2\n{a},10,9\n{b},8,6\n{c},6,5")
    rows = result("evaluate", saved, "--judges", sheet)["rows"]
    assert [(row["relative_utility"], row["random"]) for row in rows] == [
        (0.7273, 0.6667),
        (0.9091, 0.8889),
    ]

    sheet.write_text(f"sentence,J1\n{a},5\n{b},5\n{c},5")
    done = command("evaluate", saved, "--judges", sheet, "--format", "json")
    assert json.loads(done.stdout)["rows"][0]["relative_utility"] is None
    assert "J1 gave one score throughout" in done.stderr

    sheet.write_text(f"sentence,J1\n{a},5\n{b},4")
    assert f"no row for '{c}'" in command("evaluate", saved, "--judges", sheet, code=1).stderr
    assert "as a digest" in command("evaluate", sheet, "--judges", sheet, code=1).stderr
