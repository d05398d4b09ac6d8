"""Reprojecting a map that is far larger than the heap, and drawing it in Web Mercator."""
