package io.tilefuse.binder.cell;

import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.StructType;
import io.tilefuse.binder.value.Cell;
import io.tilefuse.model.array.MemoryArray;
import io.tilefuse.model.exchange.ColorMap;
import io.tilefuse.model.ops.Casts;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.type.NullSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Applies a colour map: it counts the keys that a value has reached, and looks that entry up in a table. */
public record Colouring(ColorMap map) {
    public Cell apply(Cell cell) {

        Expr value = Exprs.convert(cell.value(), Atom.DOUBLE);
        List<ColorMap.Entry> entries = map.entries();
        Expr reached = Constant.zero(Atom.LONG);
        for (ColorMap.Entry entry : entries.subList(1, entries.size())) {
            reached = Exprs.add(
                    reached, Exprs.convert(Exprs.lessOrEqual(Constant.of(Atom.DOUBLE, entry.key()), value), Atom.LONG));
        }
        List<Expr> row = List.of(Exprs.convert(reached, Atom.INT64));
        Expr key = column(row, 0, ColorMap.Entry::key);
        Expr nextKey = column(row, 1, ColorMap.Entry::key);
        List<Expr> bands = new ArrayList<>();
        for (int band = 0; band < map.bands(); band++) {
            int n = band;
            Expr colour = column(row, 0, entry -> entry.color().get(n));
            bands.add(Casts.cast(
                    switch (map.kind()) {
                        case INTERVALS -> colour;
                        case VALUES -> Exprs.select(Exprs.equal(value, key), colour, Constant.zero(Atom.DOUBLE));
                        case RAMP -> {
                            Expr rise = Exprs.multiply(
                                    Exprs.subtract(
                                            column(
                                                    row,
                                                    1,
                                                    entry -> entry.color().get(n)),
                                            colour),
                                    Exprs.subtract(value, key));
                            Expr between = Exprs.and(Exprs.less(key, value), Exprs.less(value, nextKey));
                            yield Exprs.select(
                                    between,
                                    Exprs.add(colour, Exprs.divide(rise, Exprs.subtract(nextKey, key))),
                                    colour);
                        }
                    },
                    Atom.CHAR));
        }
        return Cell.of(
                bands.size() == 1 ? Atom.CHAR : StructType.numbered(Collections.nCopies(bands.size(), Atom.CHAR)),
                bands);
    }

    /** A number of the entry some steps past a row. The last entry stands for those past the end. */
    private Expr column(List<Expr> row, int ahead, ToDoubleFunction<ColorMap.Entry> number) {
        List<ColorMap.Entry> entries = map.entries();
        double[] values = IntStream.range(0, entries.size())
                .mapToDouble(n -> number.applyAsDouble(entries.get(Math.min(n + ahead, entries.size() - 1))))
                .toArray();
        Domain domain = Domain.ofExtents(values.length);
        Tile table = new Tile(domain, List.of(new Channel(Atom.DOUBLE, values, null)));
        return Cell.read(new MemoryArray(Atom.DOUBLE, domain, table), row, NullSet.NONE)
                .value();
    }
}
