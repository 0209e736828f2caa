"""The tables that users hand us: lists of URLs, scores and their own topics."""

__all__ = ["scores", "url_list", "user_topics"]
