package io.tilefuse.model.tree;

import java.util.AbstractList;
import java.util.List;
import java.util.RandomAccess;
import java.util.function.UnaryOperator;

/**
 * A node's children, compared by identity. That makes the {@code equals} and {@code hashCode} of every node shallow,
 * where a deep comparison would take exponential time on a graph. Nodes whose children are already shared are equal
 * exactly when they mean the same, so one hash table finds all common subtrees, bottom up.
 */
public final class Operands extends AbstractList<Expr> implements RandomAccess {
    static final Operands NONE = new Operands(new Expr[0]);

    private final Expr[] nodes;
    private final IndexSet free;
    private final boolean canFail;
    private int hash;

    private Operands(Expr[] nodes) {
        IndexSet indices = IndexSet.EMPTY;
        boolean checked = false;
        for (Expr node : nodes) {
            indices = indices.union(node.free());
            checked |= node.canFail();
        }
        this.canFail = checked;
        this.nodes = nodes;
        this.free = indices;
    }

    public static Operands of(Expr... nodes) {
        return new Operands(nodes.clone());
    }

    public static Operands of(List<? extends Expr> nodes) {
        return nodes instanceof Operands operands ? operands : new Operands(nodes.toArray(new Expr[0]));
    }

    public IndexSet free() {
        return free;
    }

    public boolean canFail() {
        return canFail;
    }

    /** The results of a function on each operand. */
    public Operands map(UnaryOperator<Expr> function) {
        Expr[] mapped = new Expr[nodes.length];
        for (int n = 0; n < nodes.length; n++) {
            mapped[n] = function.apply(nodes[n]);
        }
        return same(mapped) ? this : new Operands(mapped);
    }

    @Override
    public Expr get(int n) {
        return nodes[n];
    }

    @Override
    public int size() {
        return nodes.length;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Operands that && same(that.nodes);
    }

    private boolean same(Expr[] others) {
        for (int n = 0; n < nodes.length && n < others.length; n++) {
            if (nodes[n] != others[n]) {
                return false;
            }
        }
        return nodes.length == others.length;
    }

    @Override
    public int hashCode() {
        if (hash == 0) {
            int sum = 1;
            for (Expr node : nodes) {
                sum = 31 * sum + System.identityHashCode(node);
            }
            hash = sum;
        }
        return hash;
    }
}
