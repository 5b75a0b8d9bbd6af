"""The odds, from the rule code that plays at the table.

`tree`, `programs` and `advice` are plain Python. The modules in `chains` use NumPy, and are
imported only when a forecast is asked for.
"""
