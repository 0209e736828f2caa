"""Languages, words, terms, sentences and phrases."""
