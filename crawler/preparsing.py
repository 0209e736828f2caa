"""Preparsing a page, at the risk of that page alone."""

from hiersum.model.crawl import Body
from hiersum.model.frontier import Preparse
from hiersum.model.reasons import NoPageError, Reason
from hiersum.read.formats import preparse


def safe_preparse(body: Body) -> Preparse:
    try:
        return preparse(body)
    except NoPageError:
        raise
    except Exception as error:  # Whatever one page does to a reader, the crawl goes on.
        raise NoPageError(Reason.UNREADABLE) from error
