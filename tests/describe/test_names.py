"""What topics are called."""

from functools import reduce
from operator import or_

import pytest
from described import PLUMS, beside_plums, described, group
from msgspec.structs import replace
from promises import check_names
from sites import NAME, article, page, paths, read, summarize, themed, vocabulary

from hiersum.model.group import Group
from hiersum.model.work import SERIAL
from hiersum.options import Invocation, Settings
from hiersum.pipeline.describing import namer_for
from hiersum.pipeline.reuse import Reuse
from hiersum.pipeline.tree import build_tree
from hiersum.read.content.mentions import without_site_name
from hiersum.topics.pruning import dissolve_nameless

DISHES = {"cakes": ("honey", "lemon", "ginger", "carrot"), "pies": ("apple", "pork", "cherry")}
JAPANESE = {
    "果樹園": ["剪定", "収穫", "肥料", "害虫", "土壌"],
    "データベース": ["設定", "接続", "復元", "監視", "権限"],
}
CHINESE = {
    "果园": ["修剪", "收获", "肥料", "害虫", "土壤"],
    "数据库": ["配置", "连接", "恢复", "监控", "权限"],
}


def section(folder, title, theme):
    index = page(title, f"The {theme} pages of the handbook are all gathered in one place.")
    return {f"{folder}/index.html": index} | themed({theme: 5}, folder + "/{number}.html")


def name_of(root, path):
    return next(child.name for child in root.children if path in paths(child))


def titled(theme, titles):
    return {f"{theme}-{n}": article(theme, n, title=title) for n, title in enumerate(titles)}


def test_the_root_bears_the_sites_name_and_topics_their_subjects():
    root = summarize(themed({"pear": 7, "plum": 6, "hazel": 5})).root
    assert [topic.name for topic in (root, *root.children)] == [NAME, "Pear", "Plum", "Hazel"]
    assert [child.keywords[0] for child in root.children] == ["Pear", "Plum", "Hazel"]


@pytest.mark.parametrize("phrase", ["Drip Irrigation", "Batteries", "TCP/IP", "pump_ctl"])
def test_a_name_is_a_whole_phrase_as_the_site_spells_it(phrase):
    endings = ["in winter", "for beginners", "on a slope", "at night", "with a timer"]
    site = titled("pear", [f"{phrase} {ending}" for ending in endings]) | themed({"plum": 6})
    assert name_of(summarize(site).root, "pear-0") == phrase


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Chapter 12. Pruning and Training", "Pruning and Training"),
        ("Part IV. Pruning", "Pruning"),
        ("3.2 Pruning", "Pruning"),
        ("Appendix B: Pruning", "Pruning"),
        ("第3章 剪定", "剪定"),
        ("3D Printing", "3D Printing"),
        ("Pruning: all that a grower has to know before the first cut is made", "Pruning"),
    ],
)
def test_a_section_is_named_by_its_title_made_short_and_without_a_number(title, name):
    site = section("a", title, "pear") | section("b", "Plums", "plum")
    assert name_of(summarize(site).root, "a/0.html") == name


def test_numbered_titles_leave_no_number_in_a_name():
    endings = ["in winter", "for beginners", "on a slope", "at night", "with a saw"]
    titles = [f"7.{n}. Pruning {ending}" for n, ending in enumerate(endings, 1)]
    root = summarize(titled("pear", titles) | themed({"plum": 6})).root
    assert name_of(root, "pear-0") == "Pruning"


@pytest.mark.parametrize("title", ["Guide", NAME, "very " * 20 + "long"])
def test_sections_of_one_title_get_names_of_their_own(title):
    site = section("a", title, "pear") | section("b", title, "plum") | section("c", title, "fig")
    root = summarize(site).root
    assert len(root.children) == 3
    check_names(root)


def test_a_long_site_name_is_cut_between_words():
    name = "The complete and wholly practical handbook for growers of uncommon orchard fruit"
    root = summarize({p: text.replace(NAME, name) for p, text in themed({"pear": 4}).items()}).root
    check_names(root)
    assert f"{name} ".startswith(root.name.rstrip("…") + " ")


@pytest.mark.parametrize(
    ("language", "subjects", "title", "text"),
    [
        ("ja", JAPANESE, "{0}の{1}", "{0}の{1}は、{0}の{2}よりも前に行うことが大切です。"),
        ("zh", CHINESE, "{0}的{1}", "{0}的{1}应该在{0}的{2}之前认真地完成。"),
    ],
    ids=["ja", "zh"],
)
def test_names_without_spaces_are_whole_words(language, subjects, title, text):
    site = {
        f"{number}-{n}": page(
            title.format(subject, part), text.format(subject, part, parts[n - 1]), language=language
        )
        for number, (subject, parts) in enumerate(subjects.items())
        for n, part in enumerate(parts)
    }
    tree = summarize(site)
    assert tree.run.language == language
    assert {child.name for child in tree.root.children} == set(subjects)


@pytest.mark.parametrize(
    ("folder", "name"), [("stone-fruit", "Stone fruit"), ("fruit.io", "fruit.io")]
)
def test_a_section_without_a_hub_is_named_by_its_folder(folder, name):
    site = themed({"plum": 5}, folder + "/{number}") | section("b", "Pears", "pear")
    assert name_of(summarize(site).root, f"{folder}/0") == name


def test_a_folder_is_headed_by_its_index_rather_than_by_a_page_beside_it():
    moved = {"a.html": page("Moved", "The pear pages have all been moved to a folder.")}
    site = section("a", "Pears", "pear") | section("b", "Plums", "plum") | moved
    assert name_of(summarize(site).root, "a/0.html") == "Pears"


def gathered(*headings, language="en"):
    """The name of a topic that holds a section of each heading, each smaller than the last."""
    parts = [
        themed({f"{chr(98 + n)}ush": 6 - n // 2}, language=language) for n in range(len(headings))
    ]
    groups = [group(part, heading=heading) for part, heading in zip(parts, headings, strict=True)]
    return beside_plums(reduce(or_, parts), Group(children=groups)).name


def test_a_topic_of_sections_takes_what_their_names_share_or_else_the_largest():
    assert gathered("GIN Indexes", "GiST Indexes", "BRIN Indexes") == "Indexes"
    assert gathered("Pears", "Perry") == "Pears and Perry"
    assert gathered("Peras", "Sidra", language="es") == "Peras y Sidra"
    assert gathered("Pears", "Perry", "Nuts") == "Pears and Perry"


def test_a_tag_that_most_pages_bear_beats_a_phrase_of_theirs():
    tag = '<a rel="tag" href="/tag/top-fruit/">Top fruit</a>'
    site = {
        f"p{n}": article("pear", n, title=w, after=tag) for n, w in enumerate(vocabulary("x", 7))
    }
    assert beside_plums(site, group(site)).name == "Top fruit"


def test_a_word_in_half_the_titles_does_not_pass_for_the_other_half():
    site = {
        f"{food}-{place}": page(f"{food} in {place}", f"We tasted the {food.lower()} of {place}.")
        for food in ("Cheese", "Coffee")
        for place in vocabulary(food, 5)[1:]
    }
    assert set(beside_plums(site, group(site)).name.lower().split()) == {"cheese", "and", "coffee"}


@pytest.mark.parametrize(
    ("title", "language"),
    [
        ("IMG_8073, {}", "en"),
        ("orchard.jpg, {}", "en"),
        ("November 2006, {}", "en"),
        ("Noviembre, {}", "es"),
        ("Ноябрь, {}", "ru"),
        ("The {} by Ada Orchard", "en"),
        ("Field Notes, {}", "en"),
        ("Hamilton in, {}", "en"),
    ],
)
def test_no_file_name_month_byline_site_name_or_cut_headline_is_a_name(title, language):
    words = vocabulary("pear", 5)
    site = {w: article("pear", w, title=title.format(w), language=language) for w in words}
    topic = beside_plums(site, group(site))
    unwanted = title.replace("The {} by ", "").removesuffix(", {}").split()[-1]
    assert not any(unwanted in text.split() for text in (topic.name, *topic.keywords))
    assert not any("Nov" in text for text in (topic.name, *topic.keywords))


@pytest.mark.parametrize(
    ("heading", "name"),
    [
        ("Clubs at Old Mill School", "Clubs"),
        ("News - Old Mill - all the latest", "News"),
        ("Old Mill School Downloads", "Downloads"),
        ("Old Mill Lane", "Old Mill Lane"),
        ("Old Mill School", "Old Mill School"),
    ],
)
def test_a_heading_loses_the_sites_name(heading, name):
    assert without_site_name(heading, "Old Mill School", "en") == name


def leftover(pages):
    """A topic of these pages, beside two of the authors' own."""
    filed = {theme: themed({theme: 6}) for theme in ("pear", "plum")}
    groups = [group(part, heading=theme, origin="category") for theme, part in filed.items()]
    site = read(reduce(or_, filed.values()) | pages)
    return described(site, [*groups, group(pages)]).children[-1]


def odds(*titles):
    return {t: article(t.lower()[:4], 0, title=t) for t in titles}


def test_leftovers_without_one_subject_are_not_named_after_one_of_them():
    assert leftover(odds("Ladders", "Returns", "Privacy", "Wasps")).name == "Other pages"
    about = leftover(odds("Returns", "Privacy", "Wasps", "Who we are"))
    assert (about.name, about.label.url) == ("Who we are", about.pages[-1].url)
    assert leftover(themed({"fig": 4})).name == "Fig"


def test_one_odd_page_adds_nothing_to_a_name():
    site = themed({"pear": 4}) | odds("Ladders")
    assert beside_plums(site, group(site)).name == "Pear"


def test_a_site_shows_which_of_its_words_are_nouns():
    verbs = "We {0} it. They will {0} the rest. You can {0} them. The {1} is near a {2}."
    words = vocabulary("x", 6)[1:]
    site = {w: page(w, verbs.format("graft", "orchard", w)) for w in words}
    topic = beside_plums(site, group(site))
    assert (topic.name, topic.keywords[0]) == ("Orchard", "Orchard")


def test_two_words_for_one_thing_are_not_joined():
    words = "Films", "Movies"
    site = {
        f"{word}-{place}": page(f"{word} in {place}", f"We saw the {word.lower()} of {place}.")
        for word in words
        for place in vocabulary(word, 5)[1:]
    }
    assert sum(word.lower() in beside_plums(site, group(site)).name.lower() for word in words) == 1


def test_clusters_that_no_name_is_true_of_are_not_made():
    pears, strays = themed({"pear": 6}), odds(*vocabulary("x", 12)[1:])
    site, nameless = read(pears | strays | PLUMS), [list(strays)[at::4] for at in range(4)]
    inner = Group(children=[group(pears), *map(group, nameless[:2])], origin="section")
    root = Group(children=[inner, group(PLUMS), *map(group, nameless[2:])])
    dissolve_nameless(root, namer_for(site, Settings()).can_name)
    assert [(len(g.own), len(g.children)) for g in root.children] == [(6, 1), (12, 0), (6, 0)]
    assert described(site, root.children).children[-1].name == "Other pages"


def test_an_overview_counts_each_subjects_pages_and_spans_their_dates():
    titles = [f"{word} {dish}" for dish, words in DISHES.items() for word in words]
    stamp = '<meta property="article:published_time" content="{}-05-01">'
    site = {
        title.replace(" ", "-"): page(title, f"We had {title} at home.", before=stamp.format(year))
        for year, title in enumerate(titles, 2011)
    }
    overview = beside_plums(site, group(site)).overview
    assert overview.text == "Cakes (4) and pies (3); 2011 to 2017"
    assert (overview.first, overview.last) == ("2011-05-01", "2017-05-01")
    assert {url.rpartition("-")[2] for url in overview.subjects[1].urls} == {"pies"}


def test_an_upgrade_improves_our_names_and_keeps_the_others():
    site = themed({"pear": 6, "hazel": 6}) | themed({"plum": 5}, "stone-fruit/{number}")
    old = build_tree(read(site), Settings(), Invocation(), SERIAL)
    ids = {topic.name: topic.id for topic in old.root.children}
    settings = Settings(rename={ids["Hazel"]: "Nuts"})

    def names_after(naming):
        last = replace(old, naming=naming, names=old.names | {ids["Pear"]: "Gets and more"})
        new = build_tree(read(site), settings, Invocation(), SERIAL, Reuse(last, keeps_shape=True))
        return [
            next(t.name for t in new.root.children if t.id == ids[name]) for name in sorted(ids)
        ]

    assert names_after(old.naming) == ["Nuts", "Gets and more", "Stone fruit"]
    assert names_after("") == ["Nuts", "Pear", "Stone fruit"]


def test_leftovers_go_unnamed_also_where_the_vectors_do_not_know_the_language():
    words = "Leitern", "Wespen", "Datenschutz", "Versand"
    site = {w: page(w, f"Hier ist alles über {w}, und nur das.", language="de") for w in words}
    assert beside_plums(site, group(site)).name == "Weitere Seiten"
