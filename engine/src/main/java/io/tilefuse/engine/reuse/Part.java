package io.tilefuse.engine.reuse;

import io.tilefuse.model.space.Domain;

/** A box of a request, and the piece that has its values. */
public final class Part {
    private final Domain box;
    private final Piece piece;

    Part(Domain box, Piece piece) {
        this.box = box;
        this.piece = piece;
    }

    public Domain box() {
        return box;
    }

    Piece piece() {
        return piece;
    }

    /** A smaller box, which differs only along axes that the piece has cells along. */
    public Part trimmedTo(Domain smaller) {
        return new Part(smaller, piece);
    }
}
