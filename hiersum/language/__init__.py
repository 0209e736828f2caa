"""Languages, words, sentences, phrases, dates and figures. What differs by language is in cues/.

Import each module by its name: the crawler needs `cues` and `dates`, and none of the rest.
"""
