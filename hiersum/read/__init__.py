"""From bytes to a page's own text, in two steps.

`formats` reads one body alone, into blocks, links and metadata. `content` reads that parse among
its siblings, into a main text, a title and a kind, and never asks which reader ran.
"""
