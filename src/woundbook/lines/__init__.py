"""Typed lines, such as `hit vex 13 --ap 2`: for the command line, its prompt and the web table."""
