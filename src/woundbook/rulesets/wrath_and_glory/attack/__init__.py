"""An attack, in order: `action`, `declaring`, `check_and_pay`, `bodyguards`, `test` and `damage`.

A hit is an attack that has already landed, so it starts at `damage`. What gets past Resilience goes
on to the game's `harm`, as fire and bleeding do.
"""
