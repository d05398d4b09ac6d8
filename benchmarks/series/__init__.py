"""Windows, spells and trends: their cost against the length of a window and of the series, on a small heap."""
