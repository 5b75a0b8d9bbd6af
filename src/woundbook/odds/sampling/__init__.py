"""Playing an action in many runs at once, from the same rule code as at the table.

`tracing` replays a rule to find the next thing that it looks at or rolls. `flow` joins what it
finds into a graph, which grows only where some run goes. `batch` moves all the runs through that
graph together, in NumPy. `one_run` plays a rule the plain way, and is the check on the rest.
"""
