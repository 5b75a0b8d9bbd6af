"""What the importers and a game's own file formats share."""
