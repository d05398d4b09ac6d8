package io.tilefuse.model.tree;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.space.Domain;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A loop variable, which runs from 0 to its extent less one. Domains start at zero throughout the tree, so that cells
 * pair by position and a shift costs nothing; the binder adds the origin where a query asks for a coordinate.
 */
public final class Index implements Expr {
    private static final AtomicLong CREATED = new AtomicLong();

    private final long age = CREATED.getAndIncrement();
    private final long extent;
    private final IndexSet itself = new IndexSet(new Index[] {this});

    public Index(long extent) {
        this.extent = extent;
    }

    /** New indices that run over the extents of a box. */
    public static List<Index> over(Domain box) {
        Index[] indices = new Index[box.dimension()];
        Arrays.setAll(indices, axis -> new Index(box.extent(axis)));
        return List.of(indices);
    }

    /** The box that indices run over together. */
    public static Domain space(List<Index> indices) {
        long[] extents = new long[indices.size()];
        Arrays.setAll(extents, n -> indices.get(n).extent);
        return Domain.ofExtents(extents);
    }

    public long extent() {
        return extent;
    }

    long age() {
        return age;
    }

    @Override
    public Atom type() {
        return Atom.INT64;
    }

    @Override
    public IndexSet free() {
        return itself;
    }

    @Override
    public <R> R accept(ExprVisitor<R> visitor) {
        return visitor.index(this);
    }
}
