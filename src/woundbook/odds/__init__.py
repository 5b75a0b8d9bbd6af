"""The odds, from the rule code that plays at the table.

`advice`, and the `tree`, `explorer` and `programs` under it, are plain Python. The modules in
`chains` use NumPy, and are imported only when a forecast is asked for.
"""
