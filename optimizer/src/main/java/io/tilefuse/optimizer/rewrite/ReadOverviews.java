package io.tilefuse.optimizer.rewrite;

import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.space.Lattice;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Leaf;
import io.tilefuse.model.tree.Operands;
import io.tilefuse.model.tree.Read;
import io.tilefuse.optimizer.analysis.Affine;
import io.tilefuse.optimizer.analysis.Integers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Turns a[8 * i, 8 * j] into the cell [i, j] of a's overview. An overview may have one too. */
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
            Optional<Affine> form = integers.affine(coordinates.get(axis))
                    .flatMap(whole -> whole.dividedBy(Lattice.STEP, lattice.phase(axis)));
            if (form.isEmpty()) {
                return Optional.empty();
            }
            place.set(axis, form.get().toExpr(coordinates.free()));
            moves |= !form.get().isConstant();
        }
        return moves ? Optional.of(place) : Optional.empty();
    }
}
