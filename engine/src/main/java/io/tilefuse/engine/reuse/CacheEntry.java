package io.tilefuse.engine.reuse;

/** What the cache notes about a piece. Its lock guards the fields. */
final class CacheEntry {
    final CachedPiece piece;

    /** Later entries have higher ones. */
    final long serial;

    /** Zero until the piece is finished and kept. */
    long bytes;

    double worth;
    long lastUse;

    CacheEntry(CachedPiece piece, long serial) {
        this.piece = piece;
        this.serial = serial;
    }
}
