"""The brief, the filters and a page's history, over a week of three small sites."""

import json
import shutil
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, HTTPServer

import lxml.html
import pytest
from markdown_it import MarkdownIt
from orchard import Orchard
from sites import article, links, page, themed
from support import command
from trees import HOSTILE, SITE, TIME

import hiersum
from hiersum.changes import weights
from hiersum.changes.brief import Attempt, Site, brief_of, unread
from hiersum.changes.news import news_in
from hiersum.changes.records import Changes, Difference, PageChange, PageChanges
from hiersum.changes.scope import Filter
from hiersum.export.brief import render
from hiersum.jobs.brief import brief
from hiersum.jobs.changes import changes_since, parse_since
from hiersum.plain import plain
from hiersum.workspace.folder import open_workspace

DAYS = [f"2026-03-0{day}T03:00:00Z" for day in range(2, 9)]
WEEK = parse_since("2026-03-02T12:00Z")
WEDNESDAY = 2
FILLERS = ["handy", "useful", "helpful", "good", "practical", "simple", "short"]
FLOOD = [
    "The river flooded the lower meadow and the footbridge on Thursday night.",
    "Volunteers cleared the flooded meadow beside the river footbridge.",
    "The footbridge over the river reopens after the meadow flood.",
]


def routine(name, day):
    """Eight articles, each with a reworded sentence or a new age every day, and a new tag page."""
    site = {}
    for n, (path, markup) in enumerate(themed({name: 4, f"{name}wood": 4}).items()):
        words = (FILLERS[(n + k) % 7] if k < day else "plain" for k in range(6))
        notes = "".join(
            f"<p>Note {name} {n}.{k} is a {word} guide to this.</p>" for k, word in enumerate(words)
        )
        site[path] = markup.replace("</body>", f"{notes}<p>Posted {day + 2} days ago</p></body>")
    tags = {
        f"tag/{k}.html": page(f"Tag {k}", after=f"<ul>{links(list(site)[k : k + 3])}</ul>")
        for k in range(day)
    }
    return site | tags


def shop(day):
    plans = {"Lite": 3, "Pro": 10 + 2 * (day > 0) + 3 * (day > 3)} | (
        {"Annual": 84} if day < 3 else {}
    )
    cards = "".join(
        f"<div><h3>{name}</h3><p>${price} per month</p></div>" for name, price in plans.items()
    )
    spade = page("Steel spade", "A spade of forged steel digs the heaviest clay.", "£29.00")
    extra = {"plans.html": page("Plans", "Every plan has a box of fruit each week.", after=cards)}
    return routine("pear", day) | extra | ({"spade.html": spade} if day > 4 else {})


def club(day):
    terms = page(
        "Membership", f"Members may cancel within {30 if day < 4 else 14} days of joining."
    )
    flood = {
        f"flood-{n}.html": page(f"River flood, day {n}", FLOOD[n]) for n in range(max(0, day - 3))
    }
    return routine("plum", day) | {"terms.html": terms} | flood


@pytest.fixture(scope="module")
def week(tmp_path_factory):
    """The workspaces by name, on Sunday. The farm has been down since Wednesday."""
    sites, folders = {"Shop": shop, "Club": club, "Farm": lambda day: routine("hazel", day)}, {}
    with pytest.MonkeyPatch.context() as patch:
        for name, site in sites.items():
            for day, time in enumerate(DAYS):
                patch.setattr("hiersum.store.runs.now", lambda time=time: time)
                pages = {
                    path: text.replace("Field Notes", name) for path, text in site(day).items()
                }
                if not day:
                    orchard = Orchard(tmp_path_factory.mktemp(name), pages)
                    continue
                orchard.write(pages)
                if name == "Farm" and day >= WEDNESDAY:
                    shutil.rmtree(orchard.folder)
                    orchard.folder.mkdir()
                with suppress(*[hiersum.HiersumError] * (name == "Farm")):
                    hiersum.run(orchard.workspace)
            folders[name] = orchard.workspace
        yield folders


def texts(week, **wanted):
    return [item.news.text for item in brief([*week.values()], WEEK, Filter(**wanted)).items]


def test_five_pieces_of_news_lead_a_hundred_trifles_and_the_site_that_is_down_is_named(week):
    trifles = 0
    for folder in week.values():
        with open_workspace(folder) as workspace:
            pages = changes_since(workspace, WEEK).pages
        trifles += sum("guide to this" in (e.now or "") for p in pages.edited for e in p.diff)
        trifles += sum(bool(p.bookkeeping) for p in pages.added)
    assert trifles >= 100
    found = brief([*week.values()], WEEK).to_dict()
    told = {item["kind"] + " " + item["text"].partition(" — ")[0] for item in found["items"]}
    assert {text.partition(": River")[0].partition(" in ")[0] for text in told} == {
        "price Pro (Plans): $10 per month → $15 per month",
        "removed Withdrawn: Annual, $84 per month (Plans)",
        "new New: Steel spade (£29.00)",
        "new 3 new pages",
        "text Membership: “Members may cancel within 30 days of joining.” → "
        "“Members may cancel within 14 days of joining.”",
    }
    assert [(each["site"], each["since"]) for each in found["unread"]] == [
        ("Farm", DAYS[WEDNESDAY])
    ]
    assert list(found) == ["format", "since", "unread", "omitted", "items"]
    assert list(found["items"][0]) == ["site", "kind", "text", "topic_path", "urls"]
    assert found["omitted"] >= 20


def test_the_command_fits_a_screen_and_names_a_workspace_that_is_missing(week, tmp_path):
    shown = command("brief", *week.values(), tmp_path / "lost", "--since=2026-03-02T12:00Z").stdout
    assert len(shown.splitlines()) <= 40
    assert "! Farm has not been checked in full since 2026-03-04" in shown
    assert f"! {tmp_path / 'lost'}: " in shown
    assert "Nothing new" not in shown
    assert "lost" in command("brief", tmp_path / "lost", code=1).stderr


def test_nothing_new_is_said_only_of_a_site_that_was_read(week):
    shown = render(brief([*week.values()], WEEK, Filter(kinds=["price"])), "text")
    assert "(only kind price)\n" in shown
    assert "Nothing new: Club.\n" in shown
    assert "! Farm" in shown


def test_filters_choose_by_kind_meaning_and_topic(week):
    assert [text.partition(":")[0] for text in texts(week, kinds=["price"])] == [
        "Pro (Plans)",
        "Withdrawn",
    ]
    assert [text[:11] for text in texts(week, kinds=["new"])] == ["New: Steel ", "3 new pages"]
    [found] = texts(week, about="cancellation")
    assert found.startswith("Membership")
    [found] = texts(week, about="digging")
    assert "spade" in found
    assert texts(week, about="quantum computers") == []
    [topic] = (
        t for t in hiersum.load(week["Shop"]).root.walk() if any("pear-0" in p.url for p in t.pages)
    )
    ours = {page.url for below in topic.walk() for page in below.pages}
    items = brief([week["Shop"]], WEEK, Filter(topic=topic.id)).items
    assert items
    assert all(item.news.urls[0] in ours for item in items)
    with pytest.raises(hiersum.HiersumError, match="no topic 'Tractors'"):
        texts(week, topic="Tractors")
    with pytest.raises(hiersum.HiersumError, match=f"try .*'{topic.name}' .{topic.id}"):
        texts(week, topic=topic.name + "z")


def test_a_brief_begins_no_earlier_than_the_first_run(week):
    assert brief([*week.values()], parse_since("2026-01-01")).since == DAYS[0]
    assert brief([*week.values()], WEEK).since == "2026-03-02T12:00:00Z"


def test_changes_takes_the_filters_and_gives_a_prices_amounts(week):
    shown = command("changes", week["Shop"], "--since=1", "--kind=price", "--format=json").stdout
    [plans] = json.loads(shown)["pages"]["edited"]
    assert [(entry["kind"], entry["context"], entry["price"]) for entry in plans["diff"]] == [
        ("price", "Pro", {"was": 10, "now": 15, "currency": "$"}),
        ("price", "Annual", {"was": 84, "now": None, "currency": "$"}),
    ]


def test_a_page_is_shown_run_by_run_with_the_course_of_its_price(week):
    url = (week["Shop"].with_name("site") / "plans.html").as_uri()
    shown = command("changes", week["Shop"], "--url", url).stdout
    assert [line[:5] for line in shown.splitlines() if line[:3] == "Run"] == [
        "Run 2",
        "Run 4",
        "Run 5",
    ]
    assert shown.endswith("Pro $  ▁▄█  10 → 12 → 15\n")
    assert command("changes", week["Shop"], "--url", "plans.html").stdout == shown
    assert "No page" in command("changes", week["Shop"], "--url", url + "x", code=1).stderr


def test_bookkeeping_is_folded_and_noise_counted_until_all_is_asked_for(week):
    shown = command("changes", week["Club"]).stdout
    assert "Bookkeeping: 1 page added" in shown
    assert "ages and counters: 8" in shown
    assert "Tag 5" not in shown
    shown = command("changes", week["Club"], "--all").stdout
    assert "+ Tag 5" in shown
    assert "Posted {+8+} days ago" in shown


def test_bookkeeping_is_no_news_and_an_omitted_page_leaves_no_trace(tmp_path):
    orchard = Orchard(
        tmp_path, themed({"pear": 4, "plum": 4}) | {"secret.html": article("pear", 9)}
    )
    orchard.append("secret.html", "The password of the shed is marrow.")
    orchard.run()
    assert "marrow" in (orchard.workspace / "changes.atom").read_text()

    def has_news(**settings):
        orchard.configure(**settings)
        hiersum.run(orchard.workspace)
        with open_workspace(orchard.workspace) as workspace:
            return changes_since(workspace).has_news

    orchard.write({"tag.html": page("Tag", after=f"<ul>{links(themed({'pear': 4}))}</ul>")})
    assert not has_news(omit=["secret*"])
    views = [(orchard.workspace / name).read_text() for name in ("changes.atom", "changes.json")]
    views += [command(name, orchard.workspace, "--since=1").stdout for name in ("brief", "changes")]
    assert not [word for view in views for word in ("secret", "marrow") if word in view]
    assert not has_news(omit=[], exclude=["plum-1*"])
    assert orchard.changed_pages().keys() >= {"added", "removed"}
    orchard.remove(["plum-2.html"])
    assert has_news()
    [removed] = orchard.changes["pages"]["removed"]
    assert removed["former_text"][-1] in article("plum", 2)


def test_a_workspace_learns_which_line_varies_and_forgets_it_on_quiet_nights(tmp_path):
    def counter(count):
        return {"pear-0.html": article("pear", 0, after=f"<p>{count} katselukertaa</p>")}

    orchard, told = Orchard(tmp_path, themed({"pear": 3}) | counter(0)), []
    for count in (1, 2, 3, 4, 4, 4, 5):
        orchard.write(counter(count))
        hiersum.run(orchard.workspace)
        told.append(len(orchard.changes["pages"]["edited"]))
    assert told == [1, 1, 1, 0, 0, 0, 1]


def test_a_new_plan_is_news_though_it_links_to_a_page_and_a_teaser_is_not(tmp_path):
    def plans(*offers):
        card = '<div><h3><a href="{}.html">{}</a></h3><p>${} per month</p></div>'
        cards = "".join(card.format(*offer) for offer in [("pear-0", "Lite", 3), *offers])
        return {"plans.html": page("Plans", "Every plan has a box of fruit.", after=cards)}

    spade = {"spade.html": page("Spade", "It digs the heaviest clay.", "$29 per month")}
    orchard = Orchard(tmp_path, themed({"pear": 4}) | spade | plans())
    orchard.write(plans(("pear-1", "Max", 50), ("spade", "Spade", 29)))
    hiersum.run(orchard.workspace)
    told = [item.news.text for item in brief([orchard.workspace], 1).items]
    assert told == ["New: Max, $50 per month (Plans)"]


def test_a_model_opens_the_brief_and_is_shown_only_its_own_sites_news(week, tmp_path):
    class Model(BaseHTTPRequestHandler):
        def do_POST(self):
            asked.append(self.rfile.read(int(self.headers["Content-Length"])).decode())
            said = "Pro now costs $15 per month. Lite now costs $99 per month."
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"choices": [{"message": {"content": said}}]}).encode())

    asked, folder = [], shutil.copytree(week["Shop"], tmp_path / "shop")
    with HTTPServer(("127.0.0.1", 0), Model) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        model = f'model = "small"\nmodel_url = "http://127.0.0.1:{server.server_port}"\n'
        (folder / "hiersum.toml").write_text(model + (folder / "hiersum.toml").read_text())
        found = brief([folder, week["Club"]], WEEK)
        server.shutdown()
    assert "\n\nPro now costs $15 per month.\n\n 1. " in render(found, "text")
    assert "Steel spade" in asked[0]
    assert "Membership" not in asked[0]


@pytest.mark.parametrize(
    ("attempts", "since"),
    [
        ([Attempt(day) for day in DAYS], None),
        ([Attempt(DAYS[0]), Attempt(DAYS[5], "Down."), Attempt(DAYS[6])], DAYS[5]),
        ([Attempt("2026-03-01T03:00:00Z", "Down."), *map(Attempt, DAYS)], None),
        ([Attempt(day) for day in DAYS[:2] + DAYS[5:]], DAYS[1]),
        ([Attempt(DAYS[0]), Attempt(DAYS[5], unchecked=4), Attempt(DAYS[6], unchecked=3)], DAYS[5]),
        ([Attempt(day) for day in DAYS[:3]], DAYS[2]),
        ([Attempt("2026-02-24T03:00:00Z"), Attempt(DAYS[1])], None),
        (
            [Attempt("2026-01-01T03:00:00Z"), Attempt("2026-03-01T03:00:00Z")],
            "2026-03-01T03:00:00Z",
        ),
    ],
)
def test_a_site_is_unread_since_it_met_a_wall_or_its_runs_stopped(attempts, since):
    found = unread(attempts, since=DAYS[0], now=DAYS[6])
    assert (found and found.since) == since


def test_a_site_that_failed_for_some_days_is_named_as_read_again():
    attempts = [Attempt(day, "Down." if day in DAYS[2:4] else None) for day in DAYS]
    site = Site("Farm", unread=unread(attempts, since=DAYS[0], now=DAYS[6]))
    assert render(brief_of([site], DAYS[0]), "text").split("\n\n")[1:] == [
        "! Farm was not checked in full from 2026-03-04 03:00 UTC, "
        "and was read again on 2026-03-06 03:00 UTC. Down.",
        "Nothing new: Farm.\n",
    ]


@pytest.mark.parametrize(
    ("was", "now", "expected"),
    [
        ("Lite | Free", "Lite | $5", weights.PRICE),
        ("Annual | $84", None, weights.OFFER),
        ("Dogs are allowed in the orchard.", "Dogs are not allowed in the orchard.", weights.TERM),
        ("The fair opens on Monday.", "The fair opens on Friday.", weights.TERM),
        ("Give each tree 10 mg a week.", "Give each tree 10 g a week.", weights.TERM),
        ("Keep it at -5 degrees.", "Keep it at 5 degrees.", weights.TERM),
        ("Pay within thirty days.", "Pay within fourteen days.", weights.TERM),
        ("Open | Cook", "Closed | Cook", weights.TERM),
        ("This is a handy guide.", "This is a short guide.", weights.SENTENCE),
        ("We recieve crates.", "We receive crates.", weights.SPELLING),
        ("Pears, plums and figs", "Pears, plums, and figs.", 0),
    ],
)
def test_a_changed_term_weighs_more_than_rewording(was, now, expected):
    assert weights.weight(Difference(was, now)) == expected


def test_pages_that_could_not_be_checked_are_told_with_no_changes():
    assert str(Changes(2, 1, TIME, unchecked=3)) == "no changes; 3 pages could not be checked"


@pytest.mark.parametrize("format", ["markdown", "html"])
@pytest.mark.parametrize("text", HOSTILE)
def test_a_pages_text_stays_text(format, text):
    edited = PageChange(SITE, "Honey", None, None, diff=(Difference(None, plain(text)),))
    news = news_in(Changes(2, 1, TIME, PageChanges(edited=(edited,))))
    shown = render(brief_of([Site(plain(text), news)], TIME), format)
    root = lxml.html.fromstring(MarkdownIt().render(shown) if format == "markdown" else shown)
    assert root.xpath("//a/@href") == [SITE]
    assert not root.xpath("//b | //img | //script | //code | //em")
    assert plain(text) in root.text_content()
