"""The odds of a whole fight: two sides take turns until one has nobody standing."""
