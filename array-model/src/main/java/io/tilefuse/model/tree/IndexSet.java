package io.tilefuse.model.tree;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.RandomAccess;
import java.util.stream.Stream;

/** A few indices, oldest first. An enclosing constructor's indices are older than those of one inside it. */
public final class IndexSet extends AbstractList<Index> implements RandomAccess {
    static final IndexSet EMPTY = new IndexSet(new Index[0]);

    private final Index[] members;

    IndexSet(Index[] members) {
        this.members = members;
    }

    public IndexSet union(IndexSet other) {
        if (covers(other)) {
            return this;
        }
        if (other.covers(this)) {
            return other;
        }
        return new IndexSet(Stream.concat(stream(), other.stream())
                .distinct()
                .sorted(Comparator.comparingLong(Index::age))
                .toArray(Index[]::new));
    }

    public IndexSet without(List<Index> bound) {
        Index[] rest = new Index[members.length];
        int count = 0;
        for (Index member : members) {
            if (!bound.contains(member)) {
                rest[count++] = member;
            }
        }
        return count == members.length ? this : count == 0 ? EMPTY : new IndexSet(Arrays.copyOf(rest, count));
    }

    public boolean covers(IndexSet other) {
        for (Index member : other.members) {
            if (!has(member)) {
                return false;
            }
        }
        return true;
    }

    public boolean meets(Collection<Index> others) {
        for (Index other : others) {
            if (has(other)) {
                return true;
            }
        }
        return false;
    }

    private boolean has(Index index) {
        for (Index member : members) {
            if (member == index) {
                return true;
            }
        }
        return false;
    }

    @Override
    public Index get(int n) {
        return members[n];
    }

    @Override
    public int size() {
        return members.length;
    }
}
