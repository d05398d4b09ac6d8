"""Two Spark executors against one, and the costs from which a large cluster is estimated."""
