"""The limits that keep a tree readable."""

MAX_CHILDREN, MAX_OWN_PAGES, MAX_DEPTH = 12, 30, 6
"""What a reader takes in at a glance, scans in one list, and clicks through."""
MIN_PAGES = 3
"""The smallest topic that we make. Fewer is a pair by chance; more, and small subjects are lost."""
PAGES_PER_TOPIC, SMALL_TREE = 4, 12
"""A topic for every so many pages, or so many on a small site. More topics summarize nothing."""
FEW_LOOSE = 12
"""Fewer loose pages than this make one topic. Lower, and odds and ends crowd the top level; higher,
and subjects that the authors did not file are lumped together."""
FAN_OUT = 5
"""The parts that a topic can be counted on to fall into. More, and the last level overflows."""
GIANT_SHARE, NEARLY_ALL = 0.75, 0.9
"""The most that one section may hold of a site, and of another section. Higher, and a level tells
nothing; lower, and the main part of a manual loses its name."""


def room(depth: int) -> int:
    """The most pages that a topic may have at this depth, for the levels below to hold them."""
    return int(MAX_OWN_PAGES * FAN_OUT ** (MAX_DEPTH - depth)) if depth <= MAX_DEPTH else 0


def most_topics(pages: int) -> int:
    return max(SMALL_TREE, pages // PAGES_PER_TOPIC)
