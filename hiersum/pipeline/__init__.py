"""From a run's pages to its tree, changes and index: what to compute, and what to reuse."""
