"""Mosaics of 1,000 scenes and of 10,000, and a window of each."""
