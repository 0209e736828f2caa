"""The sentences that stand for a topic: its label and its summary."""

import pytest
from described import beside_plums, group
from promises import check_quotations
from sites import NAME, SITE, page, read, summarize, themed
from support import EXAMPLE

KINDS = ["Comice", "Bosc", "Anjou", "Seckel"]
PROSE = "A {} tree gives its best crop beside a warm wall."


@pytest.fixture(scope="module")
def example():
    return {
        p.relative_to(EXAMPLE).as_posix(): p.read_text("utf-8") for p in EXAMPLE.rglob("*.html")
    }


@pytest.fixture(scope="module")
def root(example):
    return summarize(example).root


def test_quotations_are_word_for_word(example, root):
    check_quotations(root, {SITE + path: markup for path, markup in example.items()})


def test_a_summary_is_two_to_four_different_whole_sentences(root):
    for topic in root.walk():
        texts = [quote.text for quote in topic.summary]
        assert 2 <= len(set(texts)) == len(texts) <= 4
        assert all(text[0].isupper() and text.endswith(".") for text in [topic.label.text, *texts])


def test_the_roots_summary_covers_its_parts(root):
    folders = {quote.url.removeprefix(SITE).partition("/")[0] for quote in root.summary}
    assert len(folders - {"index.html"}) >= 3


@pytest.mark.parametrize("method", ["fused", "paper"])
def test_a_child_does_not_repeat_its_parents_label(method):
    root = summarize(themed({"pear": 20, "plum": 4}), method=method).root
    assert root.children
    for topic in root.walk():
        assert topic.label.text not in [child.label.text for child in topic.children]


@pytest.mark.parametrize(
    "rival",
    [
        "<pre>Pear {0} pear harvest and pear storage run in order.</pre>",
        "<table><tr><th>Kind<th>Use<tr><td>{0}<td>The {0} pear harvest goes to storage.</table>",
        "<figure><figcaption>Pear {0} harvest and pear storage in autumn.</figcaption></figure>",
        "<p>This makes the {0} pear harvest and pear storage easy.</p>",
        '<p><a href="/{0}">Read about the {0} pear harvest and pear storage.</a></p>',
        "<p>Pear {0} harvest, pear storage</p>",
    ],
    ids=["code", "cell", "caption", "dangling", "link", "fragment"],
)
def test_prose_that_stands_alone_beats_what_is_nearer_the_centroid(rival):
    site = {k: page(f"Pear {k}", PROSE.format(k), before=rival.format(k)) for k in KINDS}
    root = summarize(site).root
    assert {quote.text for quote in (root.label, *root.summary)} <= set(map(PROSE.format, KINDS))


def test_a_long_paragraph_is_shown_by_one_whole_sentence():
    sentences = [
        f"The pear harvest of row {row} fills the cellar to the roof." for row in range(12)
    ]
    assert summarize({"pears": page("Pears", " ".join(sentences))}).root.label.text in sentences


def test_a_site_without_prose_still_has_short_and_true_labels():
    site = {k: page(k, after=f"<pre>{f'grow({k}, wall); ' * 60}</pre>") for k in KINDS}
    check_quotations(summarize(site).root, {SITE + path: text for path, text in site.items()})


def test_pages_with_one_sentence_in_common_give_a_heading_rather_than_repeat_it():
    sentence = "Every plum in the lower field is sold at the gate."
    plums = {
        f"plums/{part}/{n}": page(f"Plum harvest, {part} row {n}", sentence)
        for part in ("early", "late")
        for n in range(3)
    }
    root = summarize(themed({"pear": 60}, "pears/{number}") | plums).root
    [topic] = (child for child in root.children if child.name == "Plums")
    assert topic.label.text.startswith("Plum harvest")
    assert [child.label.text for child in topic.children] == [sentence] * 2


@pytest.mark.parametrize("layout", ["<div>{}</div>", "<table><tr><td>{}</table>"])
def test_paragraphs_made_of_line_breaks_give_whole_sentences(layout):
    sentences = list(map(PROSE.format, KINDS))
    text = "<br>\n<br>".join(["<b>Pears on walls</b>", *sentences])
    root = summarize({"pears": layout.format(text)}).root
    assert {quote.text for quote in (root.label, *root.summary)} <= set(sentences)


def test_a_framesets_apology_is_no_label():
    frames = "<frameset><noframes>Your browser does not support the frames of this site.</noframes>"
    assert "frames" not in summarize(themed({"pear": 3}) | {"index.html": frames}).root.label.text


def test_each_section_of_the_example_is_labelled_from_its_own_hub(root):
    assert [t.label.url for t in (root, *root.children)] == [
        t.pages[0].url for t in (root, *root.children)
    ]


def test_a_home_pages_licence_is_not_the_sites_label():
    licence = "The pear notes may be copied under a free license."
    home = page("Pears", licence, "The pear notes tell how to grow the fruit on a wall.")
    assert summarize(themed({"pear": 5}) | {"index.html": home}).root.label.text != licence


@pytest.mark.parametrize(
    "aside",
    [
        "<p>Special thanks to {0} for the pear harvest and the pear storage.</p>",
        "<p>Pear harvest and pear storage was posted by {0} in the autumn.</p>",
        "<p>Update: the {0} pear harvest and pear storage have been moved.</p>",
        "<p>For the {0} pear harvest and pear storage, sign up with the club.</p>",
        "<p>Arrange each {0} pear of the pear harvest in the pear storage.</p>",
        "<p>Wrap the {0} pear of the pear harvest for the pear storage.</p>",
        "<ol><li>Every {0} pear of the pear harvest goes into pear storage.</ol>",
    ],
    ids=["thanks", "byline", "update", "call", "step", "imperative", "numbered"],
)
def test_asides_and_steps_come_last(aside):
    site = {k: page(f"Pear {k}", after=f"{aside.format(k)}<p>{PROSE.format(k)}") for k in KINDS}
    topic = beside_plums(site, group(site))
    assert {quote.text for quote in (topic.label, *topic.summary)} <= set(map(PROSE.format, KINDS))


def test_a_label_is_in_the_topics_main_language():
    site = {k: page(f"Pear {k}", PROSE.format(k)) for k in KINDS}
    text = "Pear tree crop wall es lo que se dice en Inglaterra de los perales."
    site["es"] = page("Pear", text, language="es")
    topic = beside_plums(site, group(site))
    assert text not in [quote.text for quote in (topic.label, *topic.summary)]


def test_a_hub_is_quoted_where_it_speaks_of_itself():
    overview = "This chapter tells what a grower has to know before planting."
    site = {"hub": page("Pears", overview, PROSE.format("young"))} | themed({"pear": 4})
    headed = group(themed({"pear": 4}), anchors=[SITE + "hub"], url=SITE + "hub")
    assert beside_plums(site, headed).label.text == overview


def test_a_dateline_is_left_off():
    site = {"news": page("Pears", f"OLD MILL (Field Notes) — {PROSE.format('pear')}")}
    assert summarize(site).root.label.text == PROSE.format("pear")


ABOUT = "Our aim is to record what grows on one small farm in the hills."
LINE = "News of one small farm and its orchard"
TEASER = PROSE.format("pear")


@pytest.mark.parametrize(
    ("head", "home", "label"),
    [
        (f'<meta name="description" content="{LINE}">', "Fruit is sold at the gate daily.", LINE),
        ("", LINE, LINE),
        (f'<meta name="description" content="{TEASER[:40]}…">', TEASER, ABOUT),
    ],
    ids=["description", "tagline", "teaser"],
)
def test_the_root_says_what_the_site_says_of_itself(head, home, label):
    menu = '<nav><a href="/who">Qui sommes-nous ?</a></nav>'
    site = themed({"pear": 5, "plum": 5}) | {
        "index.html": head + page("Farm", home, after='<a href="/post">More</a>', before=menu),
        "who": page("The farm", ABOUT),
        "post": page("Walls", TEASER, "A cold wall gives late fruit of little worth."),
    }
    root = summarize(site).root
    assert root.label.text == label
    assert ABOUT in (root.label.text, root.summary[0].text)


def blog(masthead):
    """Its home page only teases its posts."""
    dated = '<meta property="article:published_time" content="2025-03-01">'
    header = f'<header><a href="/">{NAME}</a>{masthead}</header>'
    site = themed({"pear": 5, "plum": 5}, before=dated + header)
    entries = "".join(f'<h2><a href="/{path}">On {path}</a></h2>' for path in site)
    return site | {"": f"<title>{NAME}</title>{header}<main><h1>{NAME}</h1>{entries}</main>"}


def test_a_blogs_motto_is_its_label_and_the_text_of_no_post():
    site = blog("<p>An independent blog about Orchard 1</p>")
    assert summarize(site).root.label.text == "An independent blog about Orchard 1"
    assert [p.url for p in read(site).pages if "independent" in p.text] == [SITE]


def test_a_label_is_an_example_unless_it_speaks_for_the_topic(root):
    assert not any(topic.label.example for topic in (root, *root.children))
    assert summarize(blog("")).root.label.example

    site = {k: page(f"Pear {k}", PROSE.format(k)) for k in KINDS}
    assert beside_plums(site, group(site, heading="Pears")).label.example
    definition = "A pear is the fruit of a tree that likes a warm wall."
    site["Comice"] = page("Pear Comice", definition)
    label = beside_plums(site, group(site, heading="Pears")).label
    assert (label.text, bool(label.example)) == (definition, False)


def test_the_label_is_chosen_by_meaning_where_no_word_is_shared():
    texts = {
        "Monday": "A cousin of mine has finally paid off the mortgage on the house.",
        "Tuesday": "Violins and cellos opened the concert with a slow sonata.",
        "Wednesday": "The orchestra rehearsed a symphony under its new conductor.",
        "Thursday": "A pianist gave her first recital of songs by Schubert.",
    }
    site = {day: page(day, text) for day, text in texts.items()}
    assert beside_plums(site, group(site, heading="Diary")).label.text != texts["Monday"]


def test_a_summary_covers_a_topics_different_subjects():
    texts = [
        "Violins and cellos opened the concert with a slow sonata.",
        "The orchestra rehearsed a symphony under its new conductor.",
        "A pianist gave her first recital of songs by Schubert.",
        "The choir sang an oratorio with a soprano and an organ.",
        "A string quartet played Haydn at the chamber music festival.",
        "The goalkeeper saved a penalty in the football match.",
        "Our striker scored two goals and won the league match.",
        "The referee sent off a defender in the football cup.",
    ]
    site = {f"day-{n}": page(f"Day {n}", text) for n, text in enumerate(texts)}
    topic = beside_plums(site, group(site, heading="Music"))
    assert {texts.index(quote.text) >= 5 for quote in topic.summary} == {True, False}


def test_visible_text_comes_before_a_description_which_is_marked():
    head = '<meta name="description" content="Pear {} is the pear for pear harvest and storage.">'
    site = {k: head.format(k) + page(f"Pear {k}", PROSE.format(k)) for k in KINDS}
    topic = beside_plums(site, group(site))
    assert {quote.text for quote in (topic.label, *topic.summary)} <= set(map(PROSE.format, KINDS))

    site = {k: head.format(k) + page(f"Pear {k}", f"Sold out: {k}") for k in KINDS}
    assert beside_plums(site, group(site)).label.description


@pytest.mark.parametrize(
    "text",
    [
        "<p>Old Pear Farm, 12 Orchard Lane, Little Wall, Kent TN3 {}.</p>",
        "<ul><li>2 large ripe {0} pears<li>1 cup of {0} pear juice<li>80 g {0} pear jam</ul>",
        "<figure><figcaption>A {} pear tree on the wall in autumn.</figcaption></figure>",
    ],
    ids=["address", "ingredients", "caption"],
)
def test_what_is_no_sentence_yields_even_to_a_title(text):
    site = {k: page(f"The old {k} pear", after=text.format(k)) for k in KINDS}
    assert beside_plums(site, group(site)).label.text.startswith("The old")


def test_an_about_page_is_quoted_where_it_comes_to_the_site():
    purpose = "Now I keep this blog to pass on what I have learnt about fruit."
    story = [f"My aunt had {k} stone lions beside the door of the old house." for k in range(20)]
    site = themed({"pear": 5, "plum": 5}, before='<nav><a href="/me">About me</a></nav>')
    assert summarize(site | {"me": page("About", *story, purpose)}).root.label.text == purpose


@pytest.mark.parametrize(
    ("text", "is_quoted"),
    [
        ("By browsing on, you agree to the cookies that help us count our visitors.", False),
        ("Diese Webseite setzt Cookies ein, damit alles richtig funktioniert.", False),
        ("Crisp cookies need more butter than most people would dare to use.", True),
    ],
)
def test_a_cookie_notice_is_not_quoted_even_for_want_of_other_sentences(text, is_quoted):
    root = summarize({"": page("Photographs of the orchard", text)}).root
    assert (text in {quote.text for quote in (root.label, *root.summary)}) == is_quoted


def test_steps_are_known_by_a_heading_that_all_recipes_share():
    step = "Slowly fold each {} pear into the dough until none is left."
    recipe = "<h2>Instructions</h2><p>{}</p>"
    site = {
        k: page(f"Pear {k}", PROSE.format(k), after=recipe.format(step.format(k))) for k in KINDS
    }
    qualities = {lead.text: lead.quality for lead in read(site).pages[0].leads}
    assert [quality < 0.2 for text, quality in qualities.items() if text.startswith("Slowly")] == [
        True
    ]


@pytest.mark.parametrize(
    ("items", "is_step"),
    [
        (["200 members", "12 pear trees", "3 presses"], False),
        (["2 pears", "1 egg", "80 g oats"], True),
    ],
)
def test_only_quantities_with_a_measure_open_a_recipe(items, is_step):
    text = "".join(f"<li>{item}" for item in items)
    [found] = read({"a": page("Pear", after=f"<ul>{text}</ul><p>{PROSE.format('old')}")}).pages
    [lead] = (lead for lead in found.leads if lead.stands_alone)
    assert (lead.quality < 0.2) == is_step
