package io.tilefuse.optimizer.rewrite;

import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.space.Lattice;
import io.tilefuse.model.tree.Apply;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Leaf;
import io.tilefuse.model.tree.Operands;
import io.tilefuse.model.tree.Primitive;
import io.tilefuse.model.tree.Read;
import io.tilefuse.optimizer.analysis.Affine;
import io.tilefuse.optimizer.analysis.Integers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Turns a[8 * i, 8 * j] into the cell [i, j] of a's overview, also where i and j are looked up. An overview may have one too. */
record ReadOverviews(Integers integers) implements Rule {
    @Override
    public Optional<Expr> apply(Expr expr) {
        if (expr instanceof Read read && read.source() instanceof Leaf.Values leaf) {
            return redirect(read, leaf.array(), cells -> new Leaf.Values(cells, leaf.channel(), leaf.type()));
        }
        if (expr instanceof Read read && read.source() instanceof Leaf.Presence leaf) {
            return redirect(read, leaf.array(), cells -> new Leaf.Presence(cells, leaf.channel()));
        }
        return Optional.empty();
    }

    private Optional<Expr> redirect(Read read, TiledArray array, Function<TiledArray, Leaf> leaf) {
        return array.overview()
                .flatMap(overview -> inImage(read.operands(), overview.lattice())
                        .map(place -> Read.of(leaf.apply(overview.cells()), place)));
    }

    /** Empty if a cell off the lattice may be read, or only one cell of the plane, which is one tile anywhere. */
    private Optional<List<Expr>> inImage(Operands coordinates, Lattice lattice) {
        List<Expr> place = new ArrayList<>(coordinates);
        boolean moves = false;
        for (int axis : lattice.axes()) {
            Optional<Expr> quotient = quotient(coordinates.get(axis), lattice.phase(axis));
            if (quotient.isEmpty()) {
                return Optional.empty();
            }
            place.set(axis, quotient.get());
            moves |= !(quotient.get() instanceof Constant);
        }
        return moves ? Optional.of(place) : Optional.empty();
    }

    /** The coordinate divided by the lattice's step and rounded down, if that always leaves this remainder. */
    private Optional<Expr> quotient(Expr coordinate, long remainder) {
        Optional<Affine> form = integers.affine(coordinate);
        if (form.isPresent()) {
            return form.get().dividedBy(Lattice.STEP, remainder).map(part -> part.toExpr(coordinate.free()));
        }
        if (!(coordinate instanceof Apply apply) || integers.exactRange(apply).isEmpty()) {
            return Optional.empty();
        }
        int known = apply.operand(0) instanceof Constant ? 0 : apply.operands().size() - 1;
        if (!(apply.operand(known) instanceof Constant number)
                || apply.operands().size() != 2) {
            return Optional.empty();
        }
        Expr other = apply.operand(1 - known);
        if (apply.primitive() == Primitive.MULTIPLY && remainder == 0 && number.bits() % Lattice.STEP == 0) {
            return Optional.of(Exprs.multiply(other, Constant.index(number.bits() / Lattice.STEP)));
        }
        long inner = Math.floorMod(remainder - number.bits(), Lattice.STEP);
        return apply.primitive() == Primitive.ADD
                ? quotient(other, inner)
                        .map(part ->
                                Exprs.add(part, Constant.index(Math.floorDiv(inner + number.bits(), Lattice.STEP))))
                : Optional.empty();
    }
}
