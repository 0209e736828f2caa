"""The sites that the benchmarks run on."""
