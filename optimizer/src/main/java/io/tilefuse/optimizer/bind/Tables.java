package io.tilefuse.optimizer.bind;

import io.tilefuse.model.Atom;
import io.tilefuse.model.Channel;
import io.tilefuse.model.Domain;
import io.tilefuse.model.MemoryArray;
import io.tilefuse.model.NullSet;
import io.tilefuse.model.Tile;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.optimizer.locate.Pick;
import io.tilefuse.optimizer.value.Cell;
import io.tilefuse.optimizer.value.Cells;
import io.tilefuse.optimizer.value.Offsets;
import io.tilefuse.optimizer.value.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.LongStream;

/** Numbers that the binder has worked out, as arrays that trees can read. */
final class Tables {
    private Tables() {}

    /** The element of a primitive array of the given type at an offset. */
    static Expr read(Atom type, Object values, Expr offset) {
        Channel channel = new Channel(type, values, null);
        Domain domain = Domain.ofExtents(channel.length());
        return Cell.read(
                        new MemoryArray(type, domain, new Tile(domain, List.of(channel))),
                        List.of(offset),
                        NullSet.NONE)
                .value();
    }

    /** The picked cells of one axis. Those that follow each other keep their indices, as a trim's do. */
    static Cells picked(Cells array, int axis, Pick pick) {
        Span all = array.axes().get(axis);
        long first = pick.offsets()[0];
        if (pick.isPoint()) {
            List<Span> rest = new ArrayList<>(array.axes());
            rest.remove(axis);
            return Cells.tabulate(rest, indices -> {
                List<Expr> offsets = new ArrayList<>(indices);
                offsets.add(axis, Constant.index(first));
                return rest.isEmpty() ? array.at(offsets).filled() : array.at(offsets);
            });
        }
        OptionalLong step = pick.step();
        Span indices = Span.of(step.orElse(0) == 1 ? Offsets.plus(all.lo(), first) : all.lo(), pick.offsets().length);
        return array.through(
                axis,
                all.over(indices, own -> Optional.of(pick.coordinates())),
                index -> step.isPresent()
                        ? Offsets.plus(ClipReader.times(index, step.getAsLong()), first)
                        : offset(pick.offsets(), index));
    }

    /** An offset from a table. Its bounds are spelled out, so that the plan knows which cells can be read. */
    static Expr offset(long[] table, Expr position) {
        LongSummaryStatistics range = LongStream.of(table).summaryStatistics();
        return Exprs.min(
                Exprs.max(read(Atom.INT64, table, position), Constant.index(range.getMin())),
                Constant.index(range.getMax()));
    }
}
