import os
from contextlib import ExitStack

import pytest
from support import serving

# Scrapy's first cookie would otherwise download the public suffix list.
os.environ["TLDEXTRACT_PUBLIC_SUFFIX_LIST_URLS"] = ""


@pytest.fixture
def serve():
    """Serve a folder on loopback until the test ends, and give its URL."""
    with ExitStack() as servers:
        yield lambda folder: servers.enter_context(serving(folder))
