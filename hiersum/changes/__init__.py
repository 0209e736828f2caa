"""What changed between two runs: was and now, noise, prices, spans and the brief.

Others use these modules:

    records    Changes, as changes.json and the store hold it
    pages      two versions of a body -> their differences
    edits      the differences of a whole site -> its edits, and what is set aside
    trees      two trees and those edits -> changed pages and topics
    span       the changes of several runs -> their net change
    scope      a part of the changes; `subject` tells what a text is about
    news       the changes of a site -> pieces of news, which `weights` ranks
    brief      the news of several sites -> one screen
    layout     the changes -> sections to show, in which `marks` finds the changed words
"""

__all__ = [
    "brief",
    "edits",
    "layout",
    "marks",
    "news",
    "pages",
    "records",
    "scope",
    "span",
    "subject",
    "trees",
    "weights",
]
