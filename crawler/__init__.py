"""The Scrapy project, installed as hiersum.crawler."""

import gc
import os

# Scrapy's first cookie would otherwise download the public suffix list.
os.environ["TLDEXTRACT_PUBLIC_SUFFIX_LIST_URLS"] = ""
# Loading Scrapy makes many objects and no garbage, so the usual collections are wasted.
gc.set_threshold(50_000)
