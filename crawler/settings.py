"""Scrapy's settings. Many of its defaults lose pages or are unsafe; docs/crawling.md has ours."""

from importlib.metadata import version

from hiersum.read.formats import MAX_PAGE_BYTES
from hiersum.read.formats.html_preparse import AGENT

BOT_NAME = AGENT
SPIDER_MODULES = ["hiersum.crawler.spiders"]
USER_AGENT = f"{AGENT}/{version('hiersum')} (site summarizer)"
# With no Accept-Language, a site answers in its own language.
DEFAULT_REQUEST_HEADERS = {"Accept": "text/html,application/xhtml+xml,*/*;q=0.8"}
LOG_LEVEL = "INFO"
LOG_VERSIONS: list[str] = []  # Looking the libraries' versions up would delay every crawl.

# Open no port, and read nothing but the web.
TELNETCONSOLE_ENABLED = False
REMOTE_CONTROL_ENABLED = False
DOWNLOAD_HANDLERS_BASE = {
    "http": "hiersum.crawler.transport.HttpHandler",
    "https": "hiersum.crawler.transport.HttpHandler",
    "browser": "hiersum.crawler.browser.handler.BrowserHandler",
}
TWISTED_DNS_RESOLVER = "scrapy.resolver.CachingHostnameResolver"  # The default has no IPv6.

DOWNLOAD_VERIFY_CERTIFICATES = True
DOWNLOAD_MAXSIZE = MAX_PAGE_BYTES
DOWNLOAD_TIMEOUT = 30
"""Seconds for one answer. Lower loses slow pages; higher lets a dead server hold a crawl up."""

# Pacing holds requests back, so that none waits unseen in Scrapy's own queues.
CONCURRENT_REQUESTS_PER_DOMAIN = 100
PACING_REQUESTS_AT_ONCE = 4
"""For each origin. Lower slows a distant site's crawl; higher is more than one visitor's load."""
PACING_DELAY: float | None = None
CREDENTIALS: dict[str, dict[str, str]] = {}

# The whole list. Redirects are followed in download.py, where each hop is a new request.
DOWNLOADER_MIDDLEWARES_BASE = {
    "hiersum.crawler.middlewares.addresses.PrivateAddresses": 50,
    "hiersum.crawler.middlewares.robots.Robots": 100,
    "scrapy.downloadermiddlewares.defaultheaders.DefaultHeadersMiddleware": 400,
    "scrapy.downloadermiddlewares.downloadtimeout.DownloadTimeoutMiddleware": 450,
    "scrapy.downloadermiddlewares.useragent.UserAgentMiddleware": 500,
    "hiersum.crawler.middlewares.retry.Retry": 550,
    "scrapy.downloadermiddlewares.httpcompression.HttpCompressionMiddleware": 590,
    "hiersum.crawler.middlewares.bodies.UnwantedBodies": 600,
    "hiersum.crawler.middlewares.cookies.Cookies": 700,
    "hiersum.crawler.middlewares.credentials.Credentials": 710,
    "scrapy.downloadermiddlewares.httpproxy.HttpProxyMiddleware": 750,
    "hiersum.crawler.middlewares.pacing.Pacing": 950,
}
