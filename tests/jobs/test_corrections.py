"""The user's renaming, pins and omissions last."""

import pytest
from orchard import Orchard
from sites import article, themed

LATER = [{}, {"fresh": True}, {"method": "paper"}]


@pytest.fixture
def orchard(tmp_path):
    return Orchard(tmp_path)


@pytest.mark.parametrize("options", LATER, ids=str)
def test_corrections_survive_later_runs(orchard, options):
    plum, hazel = orchard.topic_of("plum").id, orchard.topic_of("hazel").id
    pin = {orchard.base + "pear-0.html": hazel}
    orchard.configure(rename={plum: "Stone fruit"}, pin=pin, omit=["pear-1.html"])
    orchard.run()
    for size in (11, 18):
        orchard.write(themed({"pear": size, "plum": size}))
        tree = orchard.run(**options)
        assert orchard.topic_of("plum").name == "Stone fruit"
        assert orchard.homes()["pear-0.html"] == hazel
        assert [page.url for page in tree.unplaced] == [orchard.base + "pear-1.html"]


def test_corrections_can_be_taken_back(orchard):
    plum = orchard.topic_of("plum").id
    orchard.configure(rename={plum: "Stone fruit"}, omit=["plum-1.html"])
    assert orchard.run().unplaced
    assert orchard.names()[plum] == "Stone fruit"
    orchard.configure(rename={}, omit=[])
    assert not orchard.run().unplaced
    assert orchard.names()[plum] == orchard.topic_of("plum").name == "Plum"


def test_a_pinned_page_stays_though_it_is_rewritten(orchard):
    home = orchard.homes()["pear-0.html"]
    orchard.configure(pin={orchard.base + "pear-0.html": home})
    orchard.write({"pear-0.html": article("plum", 50)})
    orchard.run()
    assert orchard.homes()["pear-0.html"] == home


def test_a_new_topic_does_not_take_a_name_that_the_user_gave(orchard):
    orchard.configure(rename={orchard.topic_of("plum").id: "Quince"})
    orchard.write(themed({"quince": 5}))
    orchard.run()
    assert orchard.topic_of("quince").name != orchard.topic_of("plum").name == "Quince"


def test_a_pin_places_a_page_that_the_papers_method_discards(tmp_path):
    orchard = Orchard(tmp_path, themed({"pear": 5, "plum": 5, "fig": 1}))
    assert orchard.run(method="paper").unplaced
    plum = orchard.topic_of("plum").id
    orchard.configure(pin={orchard.base + "fig-0.html": plum})
    orchard.run()
    assert orchard.homes().get("fig-0.html") == plum


def test_a_correction_that_fits_nothing_gets_a_warning(orchard, caplog):
    pins = {orchard.base + "pear-0.html": "t998", orchard.base + "gone.html": "t1"}
    orchard.configure(rename={"t999": "Nuts"}, pin=pins)
    homes = orchard.homes()
    orchard.run()
    assert orchard.homes() == homes
    assert all(word in caplog.text for word in ("t999", "t998", "gone.html"))
