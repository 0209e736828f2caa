"""The user's corrections last, and 'hiersum edit' writes them."""

import pytest
from orchard import Orchard
from sites import article, save, themed
from support import command

import hiersum

LATER = [{}, {"fresh": True}, {"method": "paper"}]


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


def test_omitted_pages_are_in_no_report_of_changes(orchard):
    orchard.configure(omit=["pear-1*"])
    orchard.run()
    assert orchard.changed_pages() == {}
    orchard.append("pear-1.html", "The changelog grows every night.")
    orchard.write({"pear-12.html": article("pear", 12)})
    orchard.run()
    assert orchard.changed_pages() == {}


def test_to_omit_a_copy_leaves_its_original(tmp_path):
    site = save(themed({"pear": 5}) | {"a.html": article("pear", 0)}, tmp_path / "site")
    assert hiersum.run(site, tmp_path / "workspace", omit="a.html").root.size == 5


def test_omitted_drafts_do_not_make_their_page_look_like_a_template(orchard):
    drafts = {f"draft-{n}.html": article("pear", 0, after=f"<p>Draft {n}") for n in range(3)}
    extra = "<p>The final text adds one more sentence to what the three drafts had."
    orchard.write({"pear-0.html": article("pear", 0, after=extra)})
    orchard.run()
    whole = hiersum.digest(orchard.workspace)
    orchard.write(drafts)
    orchard.run(omit="draft-*")
    assert hiersum.digest(orchard.workspace) == whole


def test_edit_writes_lines_that_are_no_news_and_are_undone_by_deleting_them(orchard):
    file, folder = orchard.workspace / "hiersum.toml", orchard.workspace
    plain, ids = file.read_text(), {name: id for id, name in orchard.names().items()}
    command("edit", folder, "add", "Crème & Co")
    command("edit", folder, "pin", "pear-?.html", "crème & co")
    command("edit", folder, "merge", "Plum", "creme-co")
    assert not any((*orchard.changes["pages"].values(), *orchard.changes["topics"].values()))
    command("edit", folder, "move", "hazel", "creme-co")
    command("edit", folder, "rename", ids["Hazel"], "Nuts")
    command("edit", folder, "describe", "Nuts", 'All "our" nuts.')
    assert file.read_text().removeprefix(plain).splitlines() == [
        'add.creme-co = { name = "Crème & Co", under = "t0" }',
        'pin."pear-?.html" = "creme-co"',
        f'merge.{ids["Plum"]} = "creme-co"',
        f'move.{ids["Hazel"]} = "creme-co"',
        f'rename.{ids["Hazel"]} = "Nuts"',
        f'overview.{ids["Hazel"]} = "All \\"our\\" nuts."',
    ]
    lines, edited = file.read_text(), hiersum.load(folder)
    file.write_text(plain)
    assert hiersum.build(folder).root == orchard.first.root
    assert not any((*orchard.changes["pages"].values(), *orchard.changes["topics"].values()))
    file.write_text(lines)
    for tree in (edited, hiersum.build(folder, fresh=True)):
        [mine] = tree.root.children
        assert (mine.id, mine.name, mine.named_by, mine.size) == (
            "creme-co",
            "Crème & Co",
            "user",
            27,
        )
        [nuts] = (topic for topic in mine.children if topic.id == ids["Hazel"])
        assert (nuts.name, nuts.size) == ("Nuts", 8)
        assert (nuts.overview.text, nuts.overview.written_by) == ('All "our" nuts.', "user")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["move", "Plum", "Plum"], "circle"),
        (["move", "t0", "Plum"], "the root stays where it is. The tree is unchanged."),
        (["merge", "Plum", "Figs"], "no topic 'Figs'"),
        (["pin", "fig-*", "Plum"], "fig-*"),
        (["rename", "Plum", "x" * 61], "1 to 60 characters"),
    ],
)
def test_an_edit_that_cannot_hold_changes_nothing(orchard, words, message):
    files = [orchard.workspace / name for name in ("hiersum.toml", "report.html", "tree.json")]
    before = [file.read_bytes() for file in files]
    assert message in command("edit", orchard.workspace, *words, code=1).stderr
    assert [file.read_bytes() for file in files] == before
    assert hiersum.load(orchard.workspace) == orchard.first
