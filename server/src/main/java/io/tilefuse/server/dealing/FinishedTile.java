package io.tilefuse.server.dealing;

/**
 * A tile to pass on.
 *
 * @param maker the number of the device that computed it
 * @param bytes a PNG from the server, or from a browser the deflated red, green, blue and alpha of the rows that show cells
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
record FinishedTile(long maker, byte[] bytes) {}
