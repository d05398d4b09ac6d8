package io.tilefuse.views;

/** Which map tile is meant. Columns and rows count from the top left, and none of the numbers is negative. */
public record TilePlace(int level, long column, long row) {}
