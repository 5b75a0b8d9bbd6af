"""Forecasts as Markov chains, in NumPy."""
