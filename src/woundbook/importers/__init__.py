"""Characters and gear from outside: read as drafts, previewed, and written out again as rosters."""
