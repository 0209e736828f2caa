"""The Scrapy project, installed as hiersum.crawler."""
