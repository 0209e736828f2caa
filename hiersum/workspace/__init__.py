"""The folder: its settings, lock, choice of store, history and atomic files."""
