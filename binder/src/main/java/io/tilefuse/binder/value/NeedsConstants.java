package io.tilefuse.binder.value;

import io.tilefuse.model.tree.Index;
import io.tilefuse.model.tree.IndexSet;
import java.util.List;

/**
 * Says that something which shapes a plan, such as a polygon's vertex or a scale's factor, depends on iterators. The
 * constructor that owns them catches this and binds its body once for each of its points, with constants for them.
 */
public final class NeedsConstants extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient IndexSet indices;

    public NeedsConstants(IndexSet indices) {
        super("no constructor owns these indices", null, false, false);
        this.indices = indices;
    }

    public boolean concerns(List<Index> own) {
        return indices.meets(own);
    }
}
