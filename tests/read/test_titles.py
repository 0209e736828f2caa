"""The site's name, and its pages' titles without it."""

import pytest
from sites import SITE, read

SUBJECTS = ["Apples", "Pears", "Plums - early and late", "Quinces"]


def site_of(titles, head=""):
    return read(
        {
            f"{number}.html": f"<html lang=en><title>{title}</title>{head}<h1>{subject}</h1>"
            for number, (title, subject) in enumerate(zip(titles, SUBJECTS, strict=True))
        }
    )


@pytest.mark.parametrize(
    "pattern",
    [
        "{} | Old Orchard",
        "{} — Old Orchard",
        "Old Orchard :: {}",
        "{} (Old Orchard)",
        "{}｜Old Orchard",
        "Old Orchard: {}",
        "{} › Old Orchard",
        "{} ~ Old Orchard",
        "{} ★ Old Orchard",
        "{} // Old Orchard",
        "{}|Old Orchard",
    ],
)
def test_the_sites_name_is_taken_off_its_titles(pattern):
    site = site_of(map(pattern.format, SUBJECTS))
    assert site.name == "Old Orchard"
    assert [page.title for page in site.pages] == SUBJECTS


@pytest.mark.parametrize("title", ["", "Old Orchard"])
def test_a_heading_stands_in_for_a_missing_or_shared_title(title):
    assert [page.title for page in site_of([title] * 4).pages] == SUBJECTS


def test_a_title_that_all_pages_share_is_the_sites_name():
    assert site_of(["Old Orchard"] * 4).name == "Old Orchard"


def test_a_declared_name_comes_first():
    head = '<meta property="og:site_name" content="Old Orchard">'
    assert site_of([f"{subject} | Blog" for subject in SUBJECTS], head).name == "Old Orchard"


@pytest.mark.parametrize(
    ("home", "name"), [("Old Orchard", "Old Orchard"), ("Home", "example.org")]
)
def test_otherwise_the_first_page_or_the_host_names_the_site(home, name):
    pages = {"docs/index.html": home, "docs/a.html": "Apples", "docs/b.html": "Pears"}
    site = read({path: f"<title>{title}</title><p>{path}" for path, title in pages.items()})
    assert site.name == name


def test_a_page_with_no_title_or_heading_goes_by_its_file():
    [page] = read({"notes/late%20pears.html": "<p>Pick them hard."}).pages
    assert page.title == "late pears.html"


@pytest.mark.parametrize("part", ["{}/", "books/{}/", "https://{}.example.org/", "http://{}.org/"])
@pytest.mark.parametrize("pattern", ["{} - The {} Book", "{} (The {} Book)"])
def test_a_part_with_a_name_of_its_own_keeps_it_for_its_home_page(part, pattern):
    chapters = {"index.html": "Preface"} | {f"{n}.html": f"Year {n}" for n in range(4)}
    books = ["apple", "fig", "pear", "plum"]
    pages = {
        part.format(book) + file: f"<title>{pattern.format(title, book)}</title><p>{book} {file}"
        for book in books
        for file, title in chapters.items()
    }
    own = [title for book in books for title in [*list(chapters.values())[1:], f"The {book} Book"]]
    assert [page.title for page in read(pages).pages] == own


def titles_of(titles):
    """Each page's heading is its key."""
    pages = {f"{n}": f"<title>{t}</title><h1>{h}</h1>" for n, (h, t) in enumerate(titles.items())}
    site = read(pages)
    return [site.by_url[f"{SITE}{n}"].title for n in range(len(pages))]


def test_a_name_that_only_one_section_uses_is_taken_off():
    titles = {f"Tree {n}": f"Tree {n}" for n in range(20)}
    titles |= {name: f"{name} | Old Orchard Shop" for name in ("Cider", "Jam", "Juice")}
    assert titles_of(titles) == list(titles)


def test_a_motto_goes_with_the_sites_name_whatever_the_mark():
    titles = {f"Tree {n}": f"Tree {n} - Old Orchard" for n in range(5)}
    titles["Cider"] = "Cider | Old Orchard | Fine fruit since the flood"
    assert titles_of(titles) == list(titles)


def test_a_name_is_taken_off_without_spaces_in_chinese():
    titles = {name: f"{name}_老果园" for name in ("苹果", "梨子", "李子")}
    assert titles_of(titles) == list(titles)


def test_empty_brackets_are_no_name():
    titles = {name: f"{name} ()" for name in ("pick", "prune", "press")}
    assert titles_of(titles) == list(titles.values())


def test_a_title_of_very_many_parts_loses_the_sites_name():
    long = " - ".join(map(str, range(30_000)))
    titles = {name: f"{name} - Old Orchard" for name in SUBJECTS} | {"All": f"Old Orchard - {long}"}
    assert titles_of(titles) == [*SUBJECTS, long[:300]]


@pytest.mark.parametrize(
    ("line", "title"),
    [
        ("Late pears", "Late pears"),
        ("Why prune in winter?", "Why prune in winter?"),
        ("Pick them hard.", "0.html"),
        ("Posted on 3 March 2021", "0.html"),
        ("<a href=/>Home</a>", "0.html"),
    ],
)
def test_a_short_first_line_stands_in_for_a_title_unless_it_is_something_else(line, title):
    [page] = read({"0.html": f"<html lang=en><p>{line}<p>They ripen in the loft."}).pages
    assert page.title == title
