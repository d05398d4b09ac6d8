package io.tilefuse.binder.value;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.array.MemoryArray;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Leaf;
import io.tilefuse.model.tree.Read;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.LongStream;

/** Numbers that the binder has worked out, as arrays that trees can read. */
public final class LookupTables {
    private LookupTables() {}

    /** The element at an offset of a primitive array of the given type. */
    public static Expr read(Atom type, Object values, Expr offset) {
        Channel channel = new Channel(type, values, null);
        Domain domain = Domain.ofExtents(channel.length());
        MemoryArray table = new MemoryArray(type, domain, new Tile(domain, List.of(channel)));
        return Read.of(new Leaf.Values(table, 0, type), List.of(offset));
    }

    /** An offset from a table. Its bounds are spelled out, so that the plan knows which cells can be read. */
    public static Expr offset(long[] table, Expr position) {
        LongSummaryStatistics range = LongStream.of(table).summaryStatistics();
        return Exprs.min(
                Exprs.max(read(Atom.INT64, table, position), Constant.index(range.getMin())),
                Constant.index(range.getMax()));
    }
}
