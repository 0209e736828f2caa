"""The yardstick for speed: a stock Scrapy spider that only follows the links below a URL.

stock_spider.py URL
"""

import re
import sys

from scrapy.crawler import AsyncCrawlerProcess
from scrapy.linkextractors import LinkExtractor
from scrapy.spiders import CrawlSpider, Rule

# Both consoles would listen on a port.
SETTINGS = {"LOG_LEVEL": "ERROR", "TELNETCONSOLE_ENABLED": False, "REMOTE_CONTROL_ENABLED": False}


def crawl(url: str) -> None:
    rule = Rule(LinkExtractor(allow=f"^{re.escape(url)}"))
    process = AsyncCrawlerProcess(SETTINGS)
    process.crawl(CrawlSpider, name="stock", start_urls=[url], rules=[rule])
    process.start()


if __name__ == "__main__":
    crawl(sys.argv[1])
