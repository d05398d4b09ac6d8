package io.tilefuse.jdbc;

/** One column of a result set. */
record Column(String name, SqlType type) {}
