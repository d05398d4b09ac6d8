"""Viewers' browsers that share the computing of a map, against the server alone."""
