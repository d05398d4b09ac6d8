package io.tilefuse.engine.statement;

import io.tilefuse.api.Element;
import io.tilefuse.api.Result;

/** The result of a write that has no elements. Its statement has ended, so it holds nothing. */
record UpdateResult(int changedArrays, String summary) implements Result {
    UpdateResult(int changedArrays) {
        this(changedArrays, "");
    }

    @Override
    public Kind kind() {
        return Kind.UPDATE;
    }

    @Override
    public int size() {
        return 0;
    }

    @Override
    public Element get(int n) {
        throw new IndexOutOfBoundsException(n);
    }

    @Override
    public void close() {}
}
