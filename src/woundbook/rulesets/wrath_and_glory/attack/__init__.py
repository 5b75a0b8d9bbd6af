"""An attack, in order: `action`, `declared`, `check_and_pay`, `test`, `damage` and `harm`.

A hit is an attack that has already landed, so it starts at `damage`.
"""
