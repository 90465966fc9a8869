"""Playing many campaigns between computers, for the benchmarks that count who wins."""
