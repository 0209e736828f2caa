"""The Scrapy project, installed as hiersum.crawler."""

import os

# Scrapy's first cookie would otherwise download the public suffix list.
os.environ["TLDEXTRACT_PUBLIC_SUFFIX_LIST_URLS"] = ""
