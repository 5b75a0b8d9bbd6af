"""Actors from the Wrath & Glory system for Foundry VTT, in any of its layouts."""
