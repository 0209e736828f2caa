"""The crawl as a child process.

It reads its work from standard input, where no other user can see the secrets in it, and ends
as soon as that closes. Each line that it prints is a warning or, before exit code 1, the failure.
"""

import gc
import logging
import os
import pickle
import signal
import sys
import threading
from typing import NoReturn

from scrapy import signals
from scrapy.crawler import AsyncCrawlerProcess
from scrapy.settings import Settings
from twisted.python.failure import Failure

from hiersum.errors import HiersumError

from . import settings as project
from .spiders.site import SiteSpider


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # What Ctrl-C means is for the parent to say.
    location, assignment = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    logging.getLogger("hiersum").addHandler(logging.StreamHandler(sys.stdout))
    logging.getLogger("hiersum").setLevel(logging.WARNING)

    settings = Settings()
    settings.setmodule(project)
    settings.set("PACING_DELAY", assignment.settings.delay)
    settings.set("CREDENTIALS", assignment.credentials)
    settings.set("EXTENSIONS_BASE", {})
    process = AsyncCrawlerProcess(settings, install_root_handler=False)
    crawler = process.create_crawler(SiteSpider)
    crawler.signals.connect(_fail, signals.spider_error)
    crawler.signals.connect(_finish, signals.spider_closed)
    process.crawl(crawler, work=(location, assignment))
    gc.freeze()  # The modules are here to stay, so the collector need not visit them.
    process.start(install_signal_handlers=False)
    sys.exit(1)  # Left to itself, Scrapy reports success whatever happened.


def _end_with_parent() -> NoReturn:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def _fail(failure: Failure) -> NoReturn:
    error = failure.value
    message = error if isinstance(error, HiersumError) else f"The crawler failed: {error!r}."
    print(message, flush=True)
    os._exit(1)


def _finish(reason: str) -> NoReturn:
    os._exit(0 if reason == "finished" else 1)


if __name__ == "__main__":
    main()
