package io.tilefuse.binder;

import io.tilefuse.api.support.Position;
import io.tilefuse.binder.bind.CellPlanner;
import io.tilefuse.binder.cell.Bandwise;
import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.binder.value.Cell;
import io.tilefuse.binder.value.Encoding;
import io.tilefuse.binder.value.LookupTables;
import io.tilefuse.binder.value.MetadataFlow;
import io.tilefuse.binder.value.Offsets;
import io.tilefuse.binder.value.Span;
import io.tilefuse.binder.warp.Warp;
import io.tilefuse.model.exchange.ArrayOutline;
import io.tilefuse.model.plan.Plan;
import io.tilefuse.model.space.Sampling;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Index;
import io.tilefuse.model.type.NullSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** An array that is bound but not planned, so that any sample of it can be, and costs only what its cells need. */
public final class BoundArray {
    private final CellPlanner planner;
    private final BoundCells array;
    private final Optional<Encoding> encoding;

    BoundArray(CellPlanner planner, BoundCells array, Optional<Encoding> encoding) {
        this.planner = planner;
        this.array = array;
        this.encoding = encoding;
    }

    public ArrayOutline outline() {
        return MetadataFlow.outline(array);
    }

    /** Present if the query ends in {@code encode}. The cells are then those that the encoder would get. */
    public Optional<Encoding> encoding() {
        return encoding;
    }

    public BoundArray band(int n) {
        return new BoundArray(planner, array.with(array.cell().bands().get(n)), encoding);
    }

    /** The array with two of its axes on another grid, in its own cell type. Those two lose their coordinates. */
    public BoundArray warped(Warp warp, int x, int y) {
        List<Span> axes = new ArrayList<>(array.axes());
        axes.set(x, Span.of(Constant.index(0), warp.to().x().size()));
        axes.set(y, Span.of(Constant.index(0), warp.to().y().size()));
        BoundCells warped = warp.apply(array, x, y, axes, Position.NOWHERE);
        Cell cell = Bandwise.map(
                "interpolation",
                List.of(array.cell(), warped.cell()),
                band -> Cell.of(Warp.rounded(band.get(1), band.get(0).value().type()), NullSet.NONE));
        return new BoundArray(planner, warped.with(cell), encoding);
    }

    /** Unless they are for an encoder, null values become holes. */
    public Plan sample(Sampling sampling) {
        BoundCells sample = BoundCells.tabulate(
                sampling.shape().intervals().stream().map(Span::of).toList(),
                place -> array.at(sampling.offsets().stream()
                        .map(offsets -> offset(offsets, place))
                        .toList()));
        return encoding.isPresent()
                ? planner.shown(sample)
                : planner.withHoles(sample.with(
                        sample.cell().mapBands(band -> band.mapLanes(lane -> lane.alsoMissing(band.isNull())))));
    }

    private static Expr offset(Sampling.Offsets offsets, List<Index> place) {
        if (offsets instanceof Sampling.Stride stride) {
            return stride.step() == 0
                    ? Constant.index(stride.first())
                    : Offsets.plus(
                            Exprs.multiply(place.get(stride.axis()), Constant.index(stride.step())), stride.first());
        }
        Expr rank = place.get(0);
        for (Index index : place.subList(1, place.size())) {
            rank = Offsets.plus(Exprs.multiply(rank, Constant.index(index.extent())), index);
        }
        Sampling.Table table = (Sampling.Table) offsets;
        Expr multiple = LookupTables.offset(table.multiples(), rank);
        return table.step() == 1 ? multiple : Exprs.multiply(multiple, Constant.index(table.step()));
    }
}
