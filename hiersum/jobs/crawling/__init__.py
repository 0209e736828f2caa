"""The stages of a crawl that run outside Scrapy."""
