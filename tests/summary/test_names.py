"""What topics are called."""

import pytest
from promises import check_names
from sites import NAME, article, page, paths, summarize, themed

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


def test_a_topic_that_gathers_two_sections_is_named_after_both():
    site = themed({"pear": 20}, "pears/{number}")
    site |= {f"perry/{n}": article("pear", n) for n in range(20, 25)}
    for number in range(12):
        site |= themed({f"{chr(98 + number)}ush": 6}, "{theme}/{number}")
    assert name_of(summarize(site).root, "pears/0") == "Pears and Perry"
