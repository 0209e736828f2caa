"""A list of excerpts is known by its text, where its markup shows no entries."""

import pytest
from sites import SITE, article, read

INTRODUCTION = (
    "<p>Twenty years of growing pears on a cold northern slope taught us these lessons.</p>"
)
POSTS = {f"{number}.html": article("pear", number) for number in range(6)}


@pytest.mark.parametrize(("opening", "is_listing"), [("", True), (INTRODUCTION, False)])
def test_an_archive_of_bare_excerpts_is_a_listing_unless_it_is_introduced(opening, is_listing):
    excerpts = "".join(f"<p>{post.split('<p>')[1]}" for post in list(POSTS.values())[:3])
    pictures = "".join(f'<a href="/{path}"><img src="a.jpg"></a>' for path in POSTS)
    archive = (
        f'<title>Pears</title><body class="archive"><h1>Pears</h1>{opening}{excerpts}{pictures}'
    )
    page = read({**POSTS, "old.html": archive}).by_url[f"{SITE}old.html"]
    assert (page.kind == "listing") is is_listing
