"""Abilities as data (W52 to W57).

`phrases` is the language, as one table. `effect` reads and writes it, `held` turns an effect into
what play needs, and `ability` is the sheet's field. `published` finds effects in books' sentences.
"""
