package io.tilefuse.model.tree;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.RandomAccess;

/** A few indices, oldest first. An enclosing constructor's indices are older than those of one inside it. */
public final class IndexSet extends AbstractList<Index> implements RandomAccess {
    static final IndexSet EMPTY = new IndexSet(new Index[0]);

    private static final Comparator<Index> BY_AGE = Comparator.comparingLong(Index::age);

    private final Index[] members;

    IndexSet(Index[] members) {
        this.members = members;
    }

    public IndexSet union(IndexSet other) {
        if (other.members == members || covers(other)) {
            return this;
        }
        if (other.covers(this)) {
            return other;
        }
        Index[] all = Arrays.copyOf(members, members.length + other.members.length);
        int count = members.length;
        for (Index member : other.members) {
            if (!has(member)) {
                all[count++] = member;
            }
        }
        Arrays.sort(all, 0, count, BY_AGE);
        return new IndexSet(Arrays.copyOf(all, count));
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
