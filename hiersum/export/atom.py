"""An Atom feed (RFC 4287), with an entry for each run that changed something."""

from collections.abc import Sequence
from uuid import NAMESPACE_URL, uuid5
from xml.etree.ElementTree import Element

from hiersum.changes.records import Changes
from hiersum.changes.scope import without
from hiersum.export import changes_html
from hiersum.export.xml import add, document
from hiersum.model.tree import Tree


def feed(tree: Tree, history: Sequence[Changes], omit: Sequence[str] = ()) -> str:
    """`history` is newest first. An idle run changes no byte, so it wakes no feed reader."""
    history = list(filter(None, (without(changes, omit) for changes in history)))
    identity = uuid5(NAMESPACE_URL, " ".join(tree.run.sources))
    atom = Element("feed", xmlns="http://www.w3.org/2005/Atom")
    add(atom, "id", identity.urn)
    add(atom, "title", f"Changes in {tree.root.name}")
    add(atom, "updated", history[0].time if history else tree.run.finished)
    add(add(atom, "author"), "name", "hiersum")
    add(atom, "link", rel="alternate", type="text/html", href="report.html")
    for changes in history:
        entry = add(atom, "entry")
        add(entry, "id", uuid5(identity, f"{changes.run} {changes.time}").urn)
        add(entry, "title", f"Run {changes.run}: {changes}")
        add(entry, "updated", changes.time)
        add(entry, "content", changes_html.entry(changes), type="html")
    return document(atom)
