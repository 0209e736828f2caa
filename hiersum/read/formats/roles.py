"""What an element's tag and attributes say of it. The page's structure may say otherwise."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Literal, NamedTuple, cast

Role = Literal[
    "",
    "main",
    "article",
    "thread",  # A forum's, whose comments are its content.
    "aside",  # By its tag or its ARIA role.
    "complementary",  # A sidebar if it stands beside the content, and a note if within it.
    "dialog",
    "breadcrumbs",
    "hidden",  # With nothing to show it.
    "folded",
    "comments",  # From here on, only a word in its class says so.
    "consent",
    "related",
    "boilerplate",
]
Hint = Literal["", "category", "tag", "author", "byline", "time", "class", "published", "modified"]
Effect = Literal[
    "", "icon", "aid", "decoration", "hidden", "folded", "button", "fallback", "struck",
    "raised", "lowered", "cents", "note", "initial", "badge",
]  # fmt: skip
"""How an element's text differs from plain words in a sentence. An aid is for screen readers."""

ROLES: dict[str, Role] = {
    **dict.fromkeys(("nav", "footer", "menu", "navigation", "banner", "contentinfo"), "aside"),
    **dict.fromkeys(("search", "toolbar"), "aside"),
    **dict.fromkeys(("aside", "complementary"), "complementary"),
    **dict.fromkeys(("dialog", "alertdialog"), "dialog"),
    "main": "main",
    "article": "article",
}
"""By tag, or by ARIA role."""
SECTIONS = frozenset({"article", "aside", "div", "form", "li", "ol", "section", "ul"})


def _any_word(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z])(?:{words})(?![a-z])")


def any_class(names: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)(?:{names})(?!\S)")


CRUMBS = re.compile(r"crumb|(?<![a-z])(?:fil-?d?-?ariane|migas|pathway|topicpath)")
COMMENTS = re.compile(
    r"(?<!\S)(?:(?:comment|disqus|(?:ko|co)mm?enta(?:r|ire|rio))(?:s|e|list)?(?:[-_]\S*)?"
    r"|\S*[-_]comments|\S*author[-_]*(?:bio|box|info)\S*)(?!\S)"
)
THREAD = _any_word(r"forums?|thread|discussion|viewtopic|question")
NAMED_ROLES: tuple[tuple[Role, re.Pattern[str]], ...] = (
    ("consent", _any_word(r"cookies?|consent|gdpr|cmp|onetrust|cookiebot")),
    ("related", _any_word(r"related\w*|recommend\w*|up-?sells?|cross-?sells?|trending|popular")),
    (
        "boilerplate",
        _any_word(
            r"nav(?:igation|bar|header|footer)?|[a-z]{0,20}(?:[a-tv-z]nav|menu|footer|sidebar)"
            r"|masthead|pagination|pager|shar(?:e|ing)[a-z]*|social|advert[a-z]*|newsletter"
            r"|next|prev(?:ious)?"
        ),
    ),
)
# A class such as "tag-cloud" or "category-cookies" names no category, so only these words follow.
HINT_ENDING = r"(?:[-_]*(?:links?|list|names?|items?|labels?|badges?|wrap|wrapper))?(?!\S)"
HINTS: tuple[tuple[Hint, re.Pattern[str]], ...] = (
    (
        "category",
        re.compile(rf"(?<![a-z])(?:categor(?:y|ies)|cats?|posted_in|articlesection){HINT_ENDING}"),
    ),
    ("tag", re.compile(rf"(?<![a-z])(?:tags?|tagged_as|post-labels){HINT_ENDING}")),
    (
        "published",
        _any_word(r"(?:date)?published|(?:entry|post|pub|publish)[-_]*date|posted(?:-on)?"),
    ),
    ("modified", _any_word(r"(?:date|last)?(?:modified|updated)|lastmod|last-?update")),
    ("author", re.compile(rf"(?<![a-z])(?:author|vcard){HINT_ENDING}")),
    ("byline", _any_word(r"byline|dateline|date|(?:post)?meta(?:data)?|submitted")),
)
SHOWN_AT_TIMES = r":(?:block|flex|grid|inline|table)|d-[a-z]{2,5}-[bfgit]|visible"
"""A class that shows an element on some screens, such as "md:block" and "d-lg-flex"."""
EFFECTS: dict[str, Effect] = {
    **dict.fromkeys(("noscript", "video", "audio", "object", "canvas"), "fallback"),
    **dict.fromkeys(("del", "s", "strike"), "struck"),
    **dict.fromkeys(("mat-icon", "md-icon"), "icon"),
    "small": "cents",
    "sup": "raised",
    "sub": "lowered",
    "button": "button",
}
"""By tag."""
NAMED_EFFECTS: tuple[tuple[Effect, re.Pattern[str]], ...] = (
    (
        "icon",
        any_class(
            r"material-(?:icons|symbols)\S*|(?:\S*[-_])?icon|katex-html|mathjax_preview|linenos?"
            r"|line-?numbers?|mw-editsection"
        ),
    ),
    ("aid", re.compile(r"sr-only|screen-?reader|visually-?hidden|offscreen|show-for-sr|assistive")),
    (
        "struck",
        any_class(
            r"struck|strike-?through|(?:text-decoration-)?line-through"
            r"|(?:old|was|compare(?:-at)?)[-_]*price|price[-_]+(?:old|was|compare)"
        ),
    ),
    ("hidden", re.compile(rf"^(?!.*(?:{SHOWN_AT_TIMES})).*(?<!\S)(?:(?:is-)?hidden|d-none)(?!\S)")),
    ("raised", any_class("raised|sup|superscript|align-super")),
    ("lowered", any_class("lowered|subscript|align-sub")),
    ("cents", re.compile(r"(?<![a-z])(?:cents?|fraction|decimals?)(?!\S)")),
    ("note", re.compile(r"footnote|noteref|fnref")),
    ("initial", re.compile(r"drop-?cap|lettrine|first-?letter(?!:)")),
    ("badge", any_class(r"(?:\S*[-_])?(?:badge|pill|chip)")),
)
STYLES = re.compile(
    r"(?:display\s*:\s*none|visibility\s*:\s*hidden)(?P<hidden>)|line-through(?P<struck>)"
    r"|vertical-align\s*:\s*su(?:per(?P<raised>)|b(?P<lowered>))"
)
"""Each group is named for an effect, and for a class that has it."""
FOLD = re.compile(
    r"accordion|collaps|(?<![a-z])tabs?(?!le)|pane|faq|answer|toggle|fold(?!er)|expand|spoiler"
    r"|more|slide|carousel|drop-?down|until-found|aria-labelledby|[xv]-(?:show|cloak)"
)
"""In the attributes of a hidden element, or in its parents' classes: a reader can open it."""
TOGGLING = frozenset({"aria-controls", "aria-expanded", "data-bs-toggle", "data-toggle"})
TELLING = frozenset(
    {"aria-hidden", "aria-label", "epub:type", "hidden", "itemprop", "itemtype", "role", "style"}
)
NAMED_BY_ID = frozenset({"div", "ul", "ol", "table", "p"})
TELLING_ID = re.compile(r"^[a-z]+(?:[-_][a-z]+){0,2}$")
"""One with digits or many parts is made for one element, and would only crowd the cache."""
NO_DIGITS = str.maketrans("", "", "0123456789")
MAX_NAMES = 1000
"""Characters of an element's classes that are read. More would only let one page cost more."""


class Meaning(NamedTuple):
    role: Role
    hint: Hint
    effect: Effect
    step: bytes
    """What it adds to the place of the blocks within it."""
    is_fold: bool = False


def meaning_of(tag: str, attributes: Mapping[str, str]) -> Meaning:
    get = attributes.get
    classes = get("class", "")
    # Other elements' ids are often made from a heading, such as "Comments".
    own_id = get("id", "") if tag in NAMED_BY_ID else ""
    own_id = own_id if own_id and TELLING_ID.search(own_id[:MAX_NAMES].lower()) else ""
    if TELLING.isdisjoint(attributes):
        return named(tag, classes, own_id)
    role, hint, effect, step, is_fold = named(tag, f"{classes} {get('itemprop', '')}", own_id)
    aria_role = get("role", "").strip().lower()
    if "crumb" in f"{get('aria-label')} {get('itemtype')}".lower():
        role = "breadcrumbs"
    elif role not in ("breadcrumbs", "comments", "main"):
        role = ROLES.get(aria_role, role)
    if "hidden" in attributes:
        effect = "hidden"
    elif style := STYLES.search(get("style", "").lower()):
        effect = cast(Effect, style.lastgroup)
    elif "float" in get("style", ""):
        effect = effect or "initial"
    elif "noteref" in f"{aria_role} {get('epub:type')}":
        effect = "note"
    elif (get("aria-hidden") == "true" or aria_role == "tooltip") and effect in ("", "badge"):
        effect = "icon" if tag == "i" else "decoration"
    return Meaning(role, hint, effect, step, is_fold)


@lru_cache(maxsize=1 << 13)
def named(tag: str, classes: str, own_id: str) -> Meaning:
    names = classes[:MAX_NAMES].lower()
    own_id = "" if "section" in names else own_id[:MAX_NAMES].lower()
    if tag == "body":  # Its classes tell of the page, and would give each type its own places.
        return Meaning("thread" if THREAD.search(f"{names} {own_id}") else "", "", "", b"")
    hints = (hint for hint, pattern in HINTS if pattern.search(names))
    hint: Hint = next(hints, "")
    # Later classes, and digits, tend to vary from page to page.
    step = f"{tag}.{names.strip().partition(' ')[0].translate(NO_DIGITS)}".encode()
    effects = (effect for effect, pattern in NAMED_EFFECTS if pattern.search(names))
    effect = next(effects, EFFECTS.get(tag, ""))
    if tag in EFFECTS and tag != "small" and effect not in ("icon", "aid", "hidden", "struck"):
        effect = EFFECTS[tag]
    is_fold = FOLD.search(f"{names} {own_id}") is not None
    return Meaning(_role_of(tag, names, own_id), hint, effect, step, is_fold)


def _role_of(tag: str, classes: str, own_id: str) -> Role:
    names = f"{classes} {own_id}"
    if tag != "main" and CRUMBS.search(names):
        return "breadcrumbs"
    if tag in SECTIONS and COMMENTS.search(names):
        return "comments"
    if tag in ROLES and tag != "aside":
        return ROLES[tag]
    for role, pattern in NAMED_ROLES:
        if pattern.search(names if role == "consent" else classes) or pattern.fullmatch(own_id):
            return role if tag != "aside" or role == "related" else "complementary"
    return "thread" if THREAD.search(names) else ROLES.get(tag, "")


def is_mere_style(classes: str) -> bool:
    meaning = named("span", classes, "")
    return not (meaning.hint or meaning.effect)


def is_toggle(attributes: Mapping[str, str]) -> bool:
    """Whether it opens a folded answer or a tab, and so stands for a heading."""
    return attributes.get("role") == "tab" or not TOGGLING.isdisjoint(attributes)
