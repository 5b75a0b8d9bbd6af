"""The web table and the HTTP API. Both are thin calls to a campaign's seats."""
