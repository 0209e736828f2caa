"""What is left of pages once their site's template is taken away."""

import pytest
from sites import SITE, article, links, page, read, themed

NOTICE = "<div>Our shop stays closed on public holidays and during the harvest.</div>"
MENU = f"<ul>{links(['shop', 'about', 'visit'])}</ul>"
STORY = [
    "The old mill at the bend of the river ground its first grain in forty years on Saturday, "
    "after volunteers had rebuilt the wheel from local oak.",
    "Two hundred neighbours watched the sluice open, and most of them went home with a small bag "
    "of flour that was still warm from the stones.",
    "The trust that owns the building now hopes to mill once a month, provided that the river "
    "carries enough water through the summer.",
]


def texts(site):
    return {page.url.removeprefix(SITE): page.text for page in read(site).pages}


@pytest.mark.parametrize("size", [2, 3, 12, 40])
def test_what_every_page_repeats_is_removed_though_no_tag_marks_it(size):
    assert texts(themed({"pear": size}, before=MENU, after=NOTICE)) == texts(themed({"pear": size}))


def test_the_menu_of_one_section_is_removed():
    site = themed({"pear": 20})
    assert texts(site | themed({"plum": 5}, before=MENU)) == texts(site | themed({"plum": 5}))


@pytest.mark.parametrize(
    "stamp", ["Updated on {n} March 2024", "Page {n} of 9", "{month} 3rd, 2024"]
)
def test_a_stamp_is_removed_though_its_date_varies(stamp):
    stamps = (stamp.format(n=n, month=month) for n, month in enumerate(["May", "June", "April"]))
    site = {f"{n}": article("pear", n, after=f"<div>{text}</div>") for n, text in enumerate(stamps)}
    assert texts(site) == texts({f"{n}": article("pear", n) for n in range(3)})


def test_a_paragraph_that_two_of_many_pages_share_is_kept():
    found = texts(themed({"pear": 20}) | themed({"plum": 2}, after=NOTICE))
    assert [path for path, text in found.items() if "holidays" in text] == [
        "plum-0.html",
        "plum-1.html",
    ]


def test_a_menu_is_still_evidence_of_links():
    first = read(themed({"pear": 4}, before=MENU)).pages[0]
    assert first.links == (SITE + "shop", SITE + "about", SITE + "visit")
    assert not first.text_links


def test_each_host_has_its_own_template():
    small = themed({"plum": 3}, "https://example.com/{number}", after=NOTICE)
    assert not any("holidays" in text for text in texts(themed({"pear": 40}) | small).values())


@pytest.mark.parametrize(
    "wrapper", ["<nav>{}</nav>", "<footer>{}</footer>", '<div class="with-sidebar">{}</div>']
)
def test_a_page_never_loses_its_only_text(wrapper):
    site = themed({"pear": 5}) | {"odd": wrapper.format(STORY[0])}
    assert texts(site)["odd"] == STORY[0]


def test_a_page_of_nothing_but_the_template_keeps_it():
    assert "holidays" in texts(themed({"pear": 9}, after=NOTICE) | {"bare": NOTICE})["bare"]


def news(after=""):
    teasers = "".join(f'<li><a href="/{n}">Another story, number {n}</a></li>' for n in range(6))
    return (
        f'<html lang="en"><title>Mill turns again</title><body><nav>{MENU}</nav>'
        f"<article><h1>Mill turns again</h1>{''.join(f'<p>{text}</p>' for text in STORY)}</article>"
        f'<div class="related"><ul>{teasers}</ul></div><footer>Printed in the valley</footer>'
        f"</body></html>{after}"
    )


def test_a_lone_page_has_its_article_picked_out():
    lines = texts({"mill": news()})["mill"].splitlines()
    assert [line for line in lines if line != "Mill turns again"] == STORY


def test_a_lone_page_keeps_the_text_after_its_end():
    late = "A correction arrived later: the wheel was made of elm as well as oak."
    assert texts({"mill": news(f"<p>{late}</p>")})["mill"].splitlines()[-2:] == [STORY[-1], late]


def test_exact_copies_count_once_and_empty_pages_are_accounted_for():
    same = page("Mill", *STORY)
    site = read(
        {"mill/print": same, "mill": same, "empty": "<title>Soon</title><script>x</script>"}
    )
    assert [page.url for page in site.pages] == [SITE + "mill"]
    reasons = {page.url: page.reason for page in site.unplaced}
    assert reasons == {SITE + "empty": "no text", SITE + "mill/print": f"a copy of {SITE}mill"}


def test_a_small_part_with_a_look_of_its_own_has_its_own_template():
    blog = themed({"plum": 10}, before=f"<nav>{MENU}</nav>", after="<p>Posted from the farm.</p>")
    site = read(themed({"pear": 120}, after=NOTICE) | blog)
    assert not any("Posted" in page.text or "holidays" in page.text for page in site.pages)
    assert site.by_url[SITE + "plum-0.html"].text == texts(themed({"plum": 1}))["plum-0.html"]


def test_a_page_of_links_loses_a_footer_with_more_prose_than_its_own():
    listed = [f"orchard/rows/{number}" for number in range(20)]
    index = f"<main><ul>{links(listed)}</ul></main><footer>{STORY[0]}</footer>"
    assert (
        texts(themed({"pear": 5}, after=NOTICE) | {"index": NOTICE + index})["index"].splitlines()
        == listed
    )
