package io.tilefuse.engine.reuse;

/** What the cache notes about a piece. Its lock guards the fields. */
final class Entry {
    final Piece piece;

    /** Later entries have higher ones. */
    final long serial;

    /** Zero until the piece is finished and kept. */
    long bytes;

    double worth;
    long lastUse;

    Entry(Piece piece, long serial) {
        this.piece = piece;
        this.serial = serial;
    }
}
