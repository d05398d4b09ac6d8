package io.tilefuse.optimizer;

import io.tilefuse.model.exchange.ArrayOutline;
import io.tilefuse.model.plan.Plan;
import io.tilefuse.model.space.Sampling;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Index;
import io.tilefuse.optimizer.value.Cells;
import io.tilefuse.optimizer.value.Encoding;
import io.tilefuse.optimizer.value.Meanings;
import io.tilefuse.optimizer.value.Offsets;
import io.tilefuse.optimizer.value.Span;
import io.tilefuse.optimizer.value.Tables;
import java.util.List;
import java.util.Optional;

/** An array that is bound but not planned, so that any sample of it can be, and costs only what its cells need. */
public final class BoundArray {
    private final Pipeline pipeline;
    private final Cells array;
    private final Optional<Encoding> encoding;

    BoundArray(Pipeline pipeline, Cells array, Optional<Encoding> encoding) {
        this.pipeline = pipeline;
        this.array = array;
        this.encoding = encoding;
    }

    public ArrayOutline outline() {
        return Meanings.outline(array);
    }

    /** Present if the query ends in {@code encode}. The cells are then those that the encoder would get. */
    public Optional<Encoding> encoding() {
        return encoding;
    }

    public BoundArray band(int n) {
        return new BoundArray(pipeline, array.with(array.cell().bands().get(n)), encoding);
    }

    /** Unless they are for an encoder, null values become holes. */
    public Plan sample(Sampling sampling) {
        Cells sample = Cells.tabulate(
                sampling.shape().intervals().stream().map(Span::of).toList(),
                place -> array.at(sampling.offsets().stream()
                        .map(offsets -> offset(offsets, place))
                        .toList()));
        return encoding.isPresent()
                ? pipeline.shown(sample)
                : pipeline.withHoles(sample.with(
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
        return Tables.offset(((Sampling.Table) offsets).values(), rank);
    }
}
