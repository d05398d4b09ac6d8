package io.tilefuse.engine.reuse;

import io.tilefuse.model.space.Domain;

/** A box of a request, and the piece that has its values. */
public final class PiecePart {
    private final Domain box;
    private final CachedPiece piece;

    PiecePart(Domain box, CachedPiece piece) {
        this.box = box;
        this.piece = piece;
    }

    public Domain box() {
        return box;
    }

    CachedPiece piece() {
        return piece;
    }

    /** A smaller box, which differs only along axes that the piece has cells along. */
    public PiecePart trimmedTo(Domain smaller) {
        return new PiecePart(smaller, piece);
    }
}
