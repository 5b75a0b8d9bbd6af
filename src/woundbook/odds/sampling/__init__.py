"""Playing actions in many runs at once, from the same rule code as at the table.

`simulator` holds the runs, and plays a move in each. By itself it does that the plain way, in
`one_run`, as the check on the rest. `sampler` instead moves the runs together, in NumPy, through
the graph of `flow`, which `tracing` extends wherever some run goes.
"""
