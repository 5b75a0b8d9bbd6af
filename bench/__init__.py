"""Benchmarks. `python -m bench` runs them all, and `python -m bench NAME...` some."""
