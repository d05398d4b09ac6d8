package io.tilefuse.binder.bind;

import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.StructType;
import io.tilefuse.binder.cell.Operations;
import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.binder.value.Cell;
import io.tilefuse.binder.value.Lane;
import io.tilefuse.binder.value.MetadataFlow;
import io.tilefuse.binder.value.Offsets;
import io.tilefuse.binder.value.Span;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.grammar.syntax.Restatement;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.ops.CellOp;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.type.NullSet;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/** Binds a {@link Restatement}. */
record Restating(Binder binder) {
    BoundCells bind(Expression.Restated restated) {
        BoundCells source = binder.cells(restated.source());
        Restatement how = restated.how();
        if (how instanceof Restatement.FilledWith filling) {
            return source.with(filled(source.cell(), filling.numbers())).withinLengths();
        }
        if (how instanceof Restatement.DescribedBy described) {
            return MetadataFlow.attach(source.with(named(source.cell(), described.metadata())), described.metadata());
        }
        if (how instanceof Restatement.Reordered reordered) {
            return source.permuted(reordered.order());
        }
        Cell cell = source.cell();
        return switch ((Restatement.Simply) how) {
            case BARE -> source.with(bare(cell)).mapAxes(axis -> Span.of(axis.lo(), axis.count(), axis.extent()));
            case WITH_HOLES -> source.with(new Cell(cell.type(), cell.lanes(), cell.nulls(), false));
            case WITH_MISSING -> source.with(new Cell(cell.type(), cell.lanes(), cell.nulls(), true));
            case ROUNDED ->
                source.with(cell.mapBands(band -> band.type() instanceof Atom type && type.isFloating()
                        ? new Operations(restated.position()).apply(CellOp.ROUND, band)
                        : band));
            case CONSTANT ->
                binder.indexing()
                        .scalar(Constant.index(Offsets.known(binder.indexing().of(source))));
        };
    }

    private static Cell bare(Cell cell) {
        Cell marked = cell.mapBands(band -> band.mapLanes(lane -> lane.alsoMissing(band.isNull())));
        return new Cell(cell.type(), marked.lanes(), NullSet.NONE, true).settled();
    }

    private static Cell filled(Cell cell, List<OptionalDouble> numbers) {
        List<Expr> values = new ArrayList<>();
        List<Cell> bands = cell.bands();
        for (int n = 0; n < bands.size(); n++) {
            for (Lane lane : bands.get(n).lanes()) {
                Atom type = lane.value().type();
                double number = numbers.get(Math.min(n, numbers.size() - 1)).orElse(type.isFloating() ? Double.NaN : 0);
                values.add(lane.orElse(Constant.of(type, number)));
            }
        }
        return Cell.of(cell.type(), values);
    }

    private static Cell named(Cell cell, Metadata metadata) {
        if (!(cell.type() instanceof StructType struct)) {
            return cell;
        }
        List<StructType.Field> fields = IntStream.range(0, struct.fields().size())
                .mapToObj(n -> new StructType.Field(
                        metadata.bands().get(n).name(), struct.fields().get(n).type()))
                .toList();
        return new Cell(new StructType(fields), cell.lanes(), cell.nulls(), cell.nullFill());
    }
}
