"""The authors' categories become topics, where they stand for a subject."""

import pytest
import sites
from made import arranged, headed, listing, own, post, posts
from msgspec.structs import replace
from sites import SITE

from hiersum.model.content import Crumb
from hiersum.topics.categories import categories_of
from hiersum.topics.graph import LinkGraph

# By their words alone, each would fall into two topics.
KINDS = {"Stone": ("plum", "cherry"), "Soft": ("currant", "bramble"), "Nuts": ("walnut", "hazel")}
BARE = {name: posts(dict.fromkeys(themes, 5)) for name, themes in KINDS.items()}
FILED = [
    p for name, themes in KINDS.items() for p in posts(dict.fromkeys(themes, 5), categories=[name])
]
EXPECTED = {name: set(own(pages)) for name, pages in BARE.items()}
UNFILED = [page for pages in BARE.values() for page in pages]


def subjects(pages):
    content = [page for page in pages if page.kind == "content"]
    found = categories_of(LinkGraph(pages), content, {page.url for page in content})
    return {category.name: set(own(category.pages)) for category in found}


def test_declared_categories_are_topics_headed_by_their_listings():
    lists = [listing(f"category/{n.lower()}/", f"{n} Archives", p) for n, p in BARE.items()]
    found = arranged(FILED + lists)
    assert headed(found.root) == EXPECTED
    assert {child.url for child in found.root.children} == {page.url for page in lists}
    assert subjects(FILED + lists) == EXPECTED


@pytest.mark.parametrize(
    "further", ["page/2/", "?paged=2", "index2.html", "?sort=new&page=2", "2/"]
)
def test_a_listing_stands_for_what_all_its_pages_list(further):
    lists = []
    for name, pages in BARE.items():
        second = listing(f"on/{name}/{further}", f"Topic: {name} (2)", pages[6:])
        first = listing(f"on/{name}/", f"Topic: {name}", pages[:6])
        links = {"links": (second.url, *first.links), "link_texts": ("2",)}
        lists += replace(first, **links), second
    assert headed(arranged(UNFILED + lists).root) == EXPECTED


@pytest.mark.parametrize(
    ("path", "title"),
    [
        ("2024/05/", "May 2024"),
        ("author/ann/", "Ann"),
        ("f/", "Featured"),
        ("f/", "Non classé"),
        ("f/", "Sitemap"),
    ],
)
def test_a_list_that_is_not_by_subject_names_nothing_though_its_pages_are_alike(path, title):
    pages = [*UNFILED, listing(path, title, BARE["Soft"])]
    assert not headed(arranged(pages).root)
    assert not subjects(pages)


def test_a_list_of_all_the_posts_of_a_season_is_by_date():
    dated = [
        post(path, path[:4], date=f"2024-01-{n + 1:02}") for n, path in enumerate(own(UNFILED))
    ]
    assert not subjects([*dated, listing("spring/", "Spring", dated[:10])])
    assert subjects([*dated, listing("spring/", "Spring", dated[:10:2])])


def test_a_category_whose_pages_have_nothing_in_common_makes_no_topic():
    pages = [post(p, p[:4], ["Picks"] * p.endswith("0")) for p in own(UNFILED)]
    assert not any(group.heading == "Picks" for group in arranged(pages).root.walk())


def test_a_page_in_several_categories_goes_to_the_one_it_is_like():
    root = arranged([*FILED, post("both", "hazel", ["Stone", "Nuts"], ["Autumn"])]).root
    assert "both" in headed(root)["Nuts"]


def test_a_page_without_a_category_joins_its_like_and_no_other():
    others = posts({"legal": 4})
    root = arranged([*FILED, post("stray", "cherry"), *others]).root
    assert headed(root) == EXPECTED | {"Stone": EXPECTED["Stone"] | {"stray"}}


def test_subcategories_nest_though_pages_name_only_the_lowest():
    def under(page, path):
        crumbs = (Crumb(f"{SITE}category/{path}/", path.rpartition("/")[2]),)
        return replace(page, metadata=replace(page.metadata, categories=crumbs))

    fruit = [under(page, f"Fruit/{name}") for name in ("Stone", "Soft") for page in BARE[name]]
    pages = [*fruit, under(post("orchard", "plum"), "Fruit"), *FILED[-10:]]
    [parent] = (child for child in arranged(pages).root.children if child.heading == "Fruit")
    assert headed(parent).keys() == {"Stone", "Soft"}


def test_tags_divide_a_large_category_and_leave_a_small_one():
    large = [p for t in ("pear", "fig") for p in posts({t: 20}, categories=["Big"], tags=[t])]
    small = [p for t in ("oak", "elm") for p in posts({t: 10}, categories=["Few"], tags=[t])]
    children = {child.heading: child for child in arranged(large + small + FILED).root.children}
    assert headed(children["Big"]).keys() == {"pear", "fig"}
    assert not children["Few"].children


def test_a_hub_heads_its_category_and_need_not_list_all_of_it():
    hubs = [listing(f"category/{n.lower()}/", n, p[:3], "hub") for n, p in BARE.items()]
    root = arranged(FILED + hubs).root
    assert {(c.own[0], c.url, c.size) for c in root.children} == {(h.url, h.url, 11) for h in hubs}


def test_a_hub_that_its_pages_do_not_link_back_to_still_groups_them():
    hubs = [listing(name, name, pages, "hub") for name, pages in BARE.items()]
    assert headed(arranged(UNFILED + hubs).root) == {n: {n, *p} for n, p in EXPECTED.items()}


def test_of_too_many_categories_only_the_smallest_are_gathered():
    sizes = {f"theme{letter}": 20 if letter < "l" else 4 for letter in "abcdefghijklmno"}
    pages = [p for theme, size in sizes.items() for p in posts({theme: size}, categories=[theme])]
    assert headed(arranged(pages).root).keys() == {t for t, size in sizes.items() if size == 20}


@pytest.mark.parametrize("method", ["fused", "paper"])
def test_listings_and_utility_pages_stand_outside_unless_pinned(method):
    outside = [listing("all/", "All", FILED), post("basket", "plum", kind="utility")]
    first = arranged(FILED + outside, method=method)
    assert set(own(first.root.urls)) == set(own(FILED))
    pinned = arranged(FILED + outside, method=method, pin={SITE + "basket": "t0"})
    assert set(own(pinned.root.urls)) == {"basket", *own(FILED)}


def test_a_blog_is_grouped_by_its_categories_and_not_by_its_months():
    site = {}
    for month in range(1, 9):
        entries = ""
        for name, themes in KINDS.items():
            path, link = (
                f"2025/{month:02}/{name}",
                f'<a rel="category tag" href="/on/{name}/">{name}</a>',
            )
            site[path] = sites.article(
                themes[month % 2],
                month,
                title=f"{name} {month}",
                before=f'<meta property="article:published_time" content="2025-{month:02}-01">',
                after=link,
            )
            entries += f'<h2><a href="/{path}">{name} {month}</a></h2>2025-{month:02}-01'
        site[f"2025/{month:02}/"] = sites.page(f"Month {month}", after=entries)
    tree = sites.summarize(site)
    assert {child.name: sites.paths(child) for child in tree.root.children} == {
        name: {path for path in site if path.endswith(name)} for name in KINDS
    }
    assert [page.code for page in tree.unplaced] == ["listing"] * 8


def test_two_sections_of_one_name_are_one_topic():
    def board(path, name, theme):
        crumbs = (Crumb(f"{SITE}{path}", name),)
        threads = posts({theme: 6}, breadcrumbs=crumbs)
        return [listing(path, name, threads), *threads]

    pages = board("a", "Fruit", "plum") + board("b", "Fruit", "pear") + board("c", "Nuts", "hazel")
    assert [(c.heading, c.size) for c in arranged(pages).root.children] == [
        ("Fruit", 12),
        ("Nuts", 6),
    ]


def test_a_category_that_has_its_topic_makes_no_second_below_a_sibling():
    large = posts({"pear": 20, "fig": 20}, categories=["Big"])
    both = posts({"pear": 5}, "both-{number}", categories=["Big", "Nuts"])
    root = arranged([*FILED, *large, *both]).root
    assert [group.heading for group in root.walk()].count("Nuts") == 1


def test_a_slug_is_the_category_whose_link_ends_in_it():
    def filed(pages, crumb):
        return [replace(p, metadata=replace(p.metadata, categories=(crumb,))) for p in pages]

    linked = filed(BARE["Stone"][::2], Crumb(SITE + "category/stone-fruit/", "Plums & Cherries"))
    slugged = filed(BARE["Stone"][1::2], Crumb("", "stone fruit"))
    root = arranged([*linked, *slugged, *FILED[10:]]).root
    assert headed(root)["Plums & Cherries"] == EXPECTED["Stone"]


@pytest.mark.parametrize("folder", ["product-category", "categoria/sin-categorizar", "page"])
def test_neither_the_folder_of_the_categories_nor_its_catch_all_is_a_section(folder):
    pages = [*posts({"pear": 6, "fig": 6}, folder + "/{theme}-{number}"), *UNFILED]
    assert not any(child.origin for child in arranged(pages).root.children)


def test_a_listing_loses_the_word_that_its_theme_adds():
    lists = [listing(f"c/{n}", f"{name} archivos", BARE[name]) for n, name in enumerate(BARE)]
    assert headed(arranged(UNFILED + lists).root) == EXPECTED


def test_a_few_stray_posts_stay_in_their_categorys_own_list():
    large = posts({"pear": 20, "fig": 20, "wasp": 3}, categories=["Big"])
    [big] = (child for child in arranged(large + FILED).root.children if child.heading == "Big")
    assert set(own(big.pages)) == {f"wasp-{n}" for n in range(3)}
    assert [(child.size, child.children) for child in big.children] == [(20, [])] * 2


def test_leftovers_come_after_the_authors_topics():
    root = arranged([*FILED, *posts({"legal": 11})]).root
    assert [bool(child.heading) for child in root.children] == [True, True, True, False]
