"""The words that topics get, where the test and not the product has made the groups."""

from sites import NAME, SITE, read, themed

from hiersum.model.group import Group
from hiersum.model.work import SERIAL
from hiersum.options import Settings
from hiersum.pipeline.describing import namer_for, topics_of
from hiersum.topics.arrange import Arrangement

PLUMS = themed({"plum": 12})


def group(paths, **fields):
    return Group([SITE + path for path in paths], **fields)


def described(site, groups, names=None, kept=None):
    """The root over these groups, of a site that has been read."""
    root = Group(children=groups, heading=NAME)
    for number, each in enumerate(root.walk()):
        each.id = f"t{number}"
    arranged = Arrangement(root, 0, {}, frozenset())
    namer = namer_for(site, Settings())
    return topics_of(arranged, site, Settings(), SERIAL, namer, names or {}, kept or {})


def beside_plums(pages, first):
    return described(read(pages | PLUMS), [first, group(PLUMS)]).children[0]
