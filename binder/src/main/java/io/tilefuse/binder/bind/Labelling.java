package io.tilefuse.binder.bind;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.binder.value.Encoding;
import io.tilefuse.binder.value.Lane;
import io.tilefuse.binder.value.Value;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.model.axes.Band;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.exchange.ArrayOutline;

/** Gives a result, or a field in braces, the name and the units that the query says. No cell changes. */
record Labelling(Expression.Labelled label) {
    /** A file gets them as if they stood inside its {@code encode}. */
    Value of(Value source) {
        if (source instanceof Value.Encoded file) {
            ArrayOutline array = file.encoding().array();
            requireOneBand(array.cellType());
            Metadata labelled = array.metadata()
                    .withBands(array.metadata().bands().stream().map(this::of).toList());
            return new Value.Encoded(
                    new Encoding(
                            file.encoding().format(),
                            file.encoding().parameters(),
                            new ArrayOutline(
                                    array.cellType(), array.domain(), array.nulls(), labelled, array.mayBeMissing())),
                    file.cells());
        }
        if (!(source instanceof BoundCells cells)) {
            throw ErrorCode.BAD_OPERAND
                    .error("only an array or a number can have a name and units, not %s", source.describe())
                    .advise("Leave them out.");
        }
        requireOneBand(cells.type());
        return of(cells);
    }

    BoundCells of(BoundCells cells) {
        return cells.with(cells.cell().mapLanes(lane -> new Lane(lane.value(), lane.missing(), of(lane.band()))));
    }

    private Band of(Band band) {
        Band named = new Band(label.name().orElse(band.name()), band.attributes(), band.nodata());
        return label.units().map(units -> named.withText(Band.UNITS, units)).orElse(named);
    }

    private void requireOneBand(CellType type) {
        if (label.name().isPresent() && type instanceof StructType) {
            throw ErrorCode.BAD_OPERAND
                    .error("a struct has a name for each field, and none of its own")
                    .advise("Name the fields, as in {low: a, high: b}. To name a collection, write into.");
        }
    }
}
