"""Where and when work runs: processes, Dask and schedules."""
