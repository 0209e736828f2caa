"""The limits that keep a tree readable."""

from collections import Counter

from scoring.tree import Topic, files_under, letters, quotes, walk

MAX_CHILDREN, MAX_OWN_PAGES, MAX_DEPTH = 12, 30, 6
MAX_NAME, MAX_NAME_WORDS, MAX_SUMMARY = 60, 8, 4
MIN_QUOTE_LETTERS, MAX_QUOTE = 12, 400
PAGES_PER_TOPIC, SMALL_TREE = 4, 12


def faults(root: Topic) -> Counter[str]:
    """How often each limit is breached. Should be empty."""
    files, topics = files_under(root), list(walk(root))
    allowed = max(SMALL_TREE, len(files) // PAGES_PER_TOPIC)
    counts: Counter[str] = Counter()
    counts["pages listed twice"] = len(files) - len(set(files))
    counts["topics over one per four pages"] = max(0, len(topics) - allowed)
    for topic, depth in topics:
        names = [child["name"].casefold() for child in topic["children"]]
        counts["too many children"] += len(names) > MAX_CHILDREN
        counts["only child"] += len(names) == 1 and not topic["pages"]
        counts["siblings share a name"] += len(set(names)) < len(names)
        counts["too many own pages"] += len(topic["pages"]) > MAX_OWN_PAGES
        counts["topic of one page"] += depth > 0 and len(files_under(topic)) < 2
        counts["too deep"] += depth > MAX_DEPTH
        counts["name empty or too long"] += not 0 < len(topic["name"]) <= MAX_NAME
        counts["name of too many words"] += len(topic["name"].split()) > MAX_NAME_WORDS
        counts["summary empty or too long"] += not 0 < len(topic["summary"]) <= MAX_SUMMARY
        for quote in quotes(topic):
            counts["quote too short"] += len(letters(quote["text"])) < MIN_QUOTE_LETTERS
            counts["quote too long"] += len(quote["text"]) > MAX_QUOTE
        for child in topic["children"]:
            counts["name repeats the parent's"] += child["name"] == topic["name"]
            counts["label repeats the parent's"] += child["label"]["text"] == topic["label"]["text"]
    return +counts  # Drops the zeros.


def in_words(counts: Counter[str]) -> str:
    return "; ".join(f"{fault}: {count}" for fault, count in counts.most_common()) or "none"
