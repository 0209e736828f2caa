"""The tables that users hand us: lists of URLs, scores and their own topics."""
