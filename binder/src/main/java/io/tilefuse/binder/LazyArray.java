package io.tilefuse.binder;

import io.tilefuse.api.ArrayPart;
import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.ComplexType;
import io.tilefuse.binder.bind.CellPlanner;
import io.tilefuse.binder.cell.CellFunctions;
import io.tilefuse.binder.cell.MissingCells;
import io.tilefuse.binder.contract.Answer;
import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.binder.value.Cell;
import io.tilefuse.binder.value.LookupTables;
import io.tilefuse.binder.value.MetadataFlow;
import io.tilefuse.binder.value.Offsets;
import io.tilefuse.binder.value.Span;
import io.tilefuse.model.axes.Nodata;
import io.tilefuse.model.exchange.ArrayOutline;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Index;
import io.tilefuse.model.type.NullSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * An array whose client fetches windows of single bands, as raw cells in types that NumPy has. Null values count as
 * missing, and only a band that may have missing cells gets a mark for them.
 */
public final class LazyArray {
    private final CellPlanner planner;
    private final BoundCells array;

    LazyArray(CellPlanner planner, BoundCells bound) {
        this.planner = planner;
        this.array = bound.with(bound.cell().filled().mapBands(LazyArray::plain));
    }

    private static Cell plain(Cell band) {
        if (band.type() instanceof ComplexType complex && !complex.part().isFloating()) {
            return CellFunctions.cast(band, ComplexType.CFLOAT64);
        }
        return band.nulls().isEmpty()
                ? band
                : new Cell(
                        band.type(),
                        band.mapLanes(lane -> lane.alsoMissing(band.isNull())).lanes(),
                        NullSet.NONE,
                        true);
    }

    public ArrayOutline outline() {
        return MetadataFlow.outline(array);
    }

    /** For each band, how its missing cells are sent, if it can have any. */
    public List<Optional<Nodata>> nodata() {
        return array.cell().bands().stream().map(LazyArray::nodata).toList();
    }

    private static Optional<Nodata> nodata(Cell band) {
        return band.mayBeMissing()
                ? Optional.of(Nodata.of(band.type(), List.of(band.lane().band())))
                : Optional.empty();
    }

    /** It costs only what these cells need. */
    public Answer window(int band, List<ArrayPart.AxisOffsets> axes) {
        requireWithin(band, axes);
        Cell whole = array.cell().bands().get(band);
        Optional<Nodata> nodata = nodata(whole);
        BoundCells marked = array.with(
                nodata.map(marks -> MissingCells.marked(whole, marks)).orElse(whole));
        Domain shape = Domain.ofExtents(
                axes.stream().mapToLong(ArrayPart.AxisOffsets::count).toArray());
        BoundCells window = BoundCells.tabulate(
                shape.intervals().stream().map(Span::of).toList(),
                place -> marked.at(IntStream.range(0, axes.size())
                        .mapToObj(n -> offset(axes.get(n), place.get(n)))
                        .toList()));
        return new Answer.Raw(planner.shown(window), nodata);
    }

    private void requireWithin(int band, List<ArrayPart.AxisOffsets> axes) {
        Domain domain = array.domain();
        int bands = array.type().bands().size();
        if (band >= bands
                || axes.size() != domain.dimension()
                || IntStream.range(0, axes.size()).anyMatch(n -> axes.get(n).greatest() >= domain.extent(n))) {
            throw ErrorCode.BAD_OPERAND
                    .error("the window does not lie within the result")
                    .advise("Its offsets are %s, and its last band is %d."
                            .formatted(Domain.ofExtents(domain.extents()), bands - 1));
        }
    }

    private static Expr offset(ArrayPart.AxisOffsets along, Index place) {
        if (along instanceof ArrayPart.SpacedOffsets spaced) {
            return Offsets.plus(Exprs.multiply(place, Constant.index(spaced.step())), spaced.first());
        }
        List<Long> offsets = ((ArrayPart.ListedOffsets) along).offsets();
        return LookupTables.offset(offsets.stream().mapToLong(Long::longValue).toArray(), place);
    }
}
