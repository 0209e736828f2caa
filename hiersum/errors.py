"""The one kind of failure that users are meant to see."""


class HiersumError(Exception):
    """A job could not be done. The message is one line: the cause, then the remedy."""
