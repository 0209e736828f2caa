"""Two sites' pages paired by their text and meaning, and the redirects that follow from that."""

from hiersum.compare.comparison import compare_sites
from hiersum.compare.records import Comparison, Page, Site
from hiersum.compare.redirects import SERVERS, redirect_map
from hiersum.compare.views import COLUMNS, as_html, as_rows, as_text

__all__ = [
    "COLUMNS",
    "SERVERS",
    "Comparison",
    "Page",
    "Site",
    "as_html",
    "as_rows",
    "as_text",
    "compare_sites",
    "redirect_map",
]
