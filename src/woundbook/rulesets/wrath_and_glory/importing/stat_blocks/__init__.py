"""Characters whose numbers are printed totals. Each source gives a `StatBlock`, for `sheet.py`."""
