import random

import pytest
from hiersum.crawler.quick import MIN_TURN, quick_plan
from web import Reply, Site, crawl, moved, page, word

from hiersum.model.frontier import TURNS, Resource
from hiersum.model.reasons import Reason

SITE = "https://a.test/"


def post(number, **fields):
    return Resource(f"{SITE}{number}", **{"depth": 1, "state": "unchanged", **fields})


def asked_for(pages, dates=None, turn=1):
    not_due = quick_plan(pages, (dates or {}).get, turn).not_due
    return {page.url for page in pages} - not_due


def test_every_page_has_its_turn_while_others_come_and_go():
    chance, waited = random.Random(1), {}
    for turn in range(1, 4 * TURNS):
        kept = {number: runs for number, runs in waited.items() if chance.random() < 0.9}
        waited = kept | dict.fromkeys(chance.sample(range(10**6), chance.randrange(80)), 0)
        asked = asked_for(list(map(post, waited)), turn=turn)
        waited = {n: 0 if post(n).url in asked else runs + 1 for n, runs in waited.items()}
        assert max(waited.values()) < TURNS
    assert len(asked) < len(waited) / 5 and max(waited.values()) == TURNS - 1


def test_lists_that_are_asked_for_anyway_do_not_use_up_a_turn():
    lists = [post(f"{n}/") for n in range(10)]
    posts = [post(n, depth=2, referrer=lists[n % 10].url) for n in range(30)]
    for turn in range(TURNS):
        asked = asked_for([*lists, *posts], turn=turn)
        assert sum(page.url in asked for page in posts) >= MIN_TURN


def test_a_page_is_asked_for_if_its_date_has_changed_or_its_last_answer_was_a_fault():
    pages = [post(number, lastmod="2030") for number in range(200)]
    dates = {page.url: "2030" for page in pages}
    usual = asked_for(pages, dates)
    edited, unlisted, ill, *_ = (page for page in pages if page.url not in usual)
    dates[edited.url] = "2031"
    del dates[unlisted.url]
    pages[pages.index(ill)] = ill.failed(Reason.NO_ANSWER)
    assert asked_for(pages, dates) == usual | {edited.url, unlisted.url, ill.url}


def test_a_copy_is_asked_for_only_with_its_original():
    copies = [post(f"{n}/print").skipped(Reason.COPY, post(n).url) for n in range(100)]
    asked = asked_for([*map(post, range(100)), *copies])
    originals = {copy.target for copy in copies if copy.url in asked}
    assert originals and originals <= asked


def test_a_sections_front_is_asked_for_among_many_longer_lists():
    tags = [post(f"tag/{n}/") for n in range(60)]
    posts = [post(n, depth=2, referrer=tags[n % 60].url) for n in range(300)]
    pages = [post("blog/"), post("blog/2/", depth=2, referrer=SITE + "blog/"), *tags, *posts]
    asked = [asked_for(pages, turn=turn) for turn in range(TURNS)]
    assert all(SITE + "blog/" in urls and len(urls) < len(pages) / 4 for urls in asked)


@pytest.mark.parametrize("second", ["page/2/", "?paged=2", "page2.html", "page/2/index.html"])
def test_page_two_follows_new_posts_though_its_own_were_first_found_elsewhere(second):
    tags = [post(f"tag/q{n}/", referrer=SITE) for n in range(30)]
    posts = [post(f"p{n}", depth=2, referrer=tags[n % 30].url) for n in range(300)]
    pages = [post("", depth=0), post(second, referrer=SITE), *tags, *posts]
    plans = [quick_plan(pages, {}.get, turn) for turn in (1, 2)]
    plan = next(plan for plan in plans if SITE + second in plan.not_due)
    plan.heed(SITE, [SITE + "new"])
    assert SITE + second not in plan.not_due


def test_dates_that_change_on_every_page_are_not_believed():
    pages = [post(number, lastmod="2030") for number in range(200)]
    assert len(asked_for(pages, {page.url: "2031" for page in pages})) < 40


class Blog(Site):
    """Ten posts to a page, newest first, with tags. `style` says what else tells of changes."""

    def __init__(self, posts, style):
        super().__init__()
        self.dates, self.style = dict.fromkeys(range(posts), "2030-01-01"), style
        self.publish()

    def publish(self):
        paths = {number: f"/post/{word(number)}" for number in sorted(self.dates, reverse=True)}
        newest, tags = list(paths.values()), [f"/tag/{word(n)}" for n in range(12)]
        feed = "<link rel=alternate type=application/atom+xml href=/feed>"
        routes = {
            "/": page(
                "Welcome.", "/page/0", "/old", "/lost", "/a.zip", "/copy-of-the-post", head=feed
            )
        }
        for n in range(0, len(newest), 10):
            listed = newest[n : n + 10]
            routes[f"/page/{n}"] = page(" ".join(listed), *listed, f"/page/{n + 10}", *tags)
        for n, tag in enumerate(tags):
            listed = [path for number, path in paths.items() if number % len(tags) == n]
            routes[tag] = page(f"Tagged {' '.join(listed)}", *listed[:3])
        for number, path in paths.items():
            routes[path] = page(f"The post {word(number)} of {self.dates[number]}.", *tags)
        routes["/copy-of-the-post"] = routes[paths[17]]
        routes |= {"/old": moved("/about"), "/about": page("About us."), "/a.zip": Reply(b"PK")}
        entries = [(self.url + path[1:], self.dates[number]) for number, path in paths.items()]
        if self.style == "sitemap":
            urls = (f"<url><loc>{url}</loc><lastmod>{day}</lastmod></url>" for url, day in entries)
            routes["/sitemap.xml"] = Reply(f"<urlset>{''.join(urls)}</urlset>".encode())
        if self.style == "feed":
            latest = sorted(entries, key=lambda entry: entry[1], reverse=True)[:20]
            items = (f"<entry><link href='{u}'/><updated>{d}</updated></entry>" for u, d in latest)
            routes["/feed"] = Reply(f"<feed>{''.join(items)}</feed>".encode())
        self.routes, self.log = routes, []


@pytest.mark.parametrize(("posts", "new"), [(300, 5), (120, 25)])
def test_new_posts_are_found_by_the_lists_alone(tmp_path, posts, new):
    with Blog(posts, "none") as blog:
        first, full = crawl(tmp_path, blog.url), len(blog.log)
        blog.dates |= dict.fromkeys(range(posts, posts + new), "2030-02-01")
        blog.publish()
        quick = crawl(tmp_path, blog.url, quick=True)
    assert len(quick.holding("2030-02-01")) == new and quick.pages.keys() > first.pages.keys()
    assert len(blog.log) <= (full / 4 if new == 5 else full / 2)


def check_an_edit(blog, folder, **options):
    first = crawl(folder, blog.url, **options)
    blog.dates[17] = "2030-03-01"
    blog.publish()
    quick = crawl(folder, blog.url, quick=True, **options)
    asked = {asked.path for asked in blog.log}
    unasked = {url for url, skipped in quick.skipped.items() if skipped.code == "not_asked"}
    assert quick.holding("2030-03-01") == [f"/post/{word(17)}"]
    assert quick.pages.keys() == first.pages.keys() and "/copy-of-the-post" in quick.aliases
    assert unasked == first.pages.keys() - asked and len(unasked) > 50
    assert all(quick.pages[url] == first.pages[url] for url in unasked)
    assert (quick.reasons["/lost"], quick.aliases["/old"]) == ("HTTP 404", "/about")
    assert quick.skipped["/a.zip"].status == 200
    assert f"stand as they were: {len(unasked)}." in quick.account.notes[0]
    assert quick.account.failed.keys() == {"HTTP 404"} and quick.account.quick_runs == 1


@pytest.mark.parametrize("style", ["sitemap", "feed"])
def test_a_new_date_is_followed_and_the_rest_stands(tmp_path, style):
    with Blog(80, style) as blog:
        check_an_edit(blog, tmp_path)


def test_a_quick_run_on_a_cluster(tmp_path, postgres, dask, monkeypatch):
    monkeypatch.setenv("HIERSUM_STORE", postgres)
    with Blog(80, "sitemap") as blog:
        check_an_edit(blog, tmp_path, dask=dask)


def test_quick_runs_take_turns_and_a_full_one_starts_them_anew(tmp_path):
    with Blog(100, "none") as blog:
        runs = []
        for quick in (True, True, True, False):
            blog.log.clear()
            turn = crawl(tmp_path, blog.url, quick=quick).account.quick_runs
            runs.append((turn, {asked.path for asked in blog.asked("/post/")}))
    assert [(turn, len(posts) == 100) for turn, posts in runs] == [
        (0, True),
        (1, False),
        (2, False),
        (0, True),
    ]
    assert runs[1][1] != runs[2][1]
