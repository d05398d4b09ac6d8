package io.tilefuse.binder.bind;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.support.Position;
import io.tilefuse.api.type.Atom;
import io.tilefuse.binder.cell.Bandwise;
import io.tilefuse.binder.contract.Assignment;
import io.tilefuse.binder.contract.Binding;
import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.binder.value.Cell;
import io.tilefuse.binder.value.MeshFlow;
import io.tilefuse.binder.value.Offsets;
import io.tilefuse.binder.value.SharedMetadata;
import io.tilefuse.binder.value.Span;
import io.tilefuse.binder.value.Value;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.type.NullSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Binds an {@code update} as one more array expression: the new cells where they land, and the old ones elsewhere. */
public record Updates(Binder binder) {
    /** The source keeps its own coordinates. The subset only supplies the axes that it lacks, and bounds the others. */
    public Assignment assign(Binding target, Optional<Expression.Brackets> subset, Expression values) {
        BoundCells written = binder.array(values, ErrorCode.UPDATE_NEEDS_ARRAY);
        TiledArray old = target.array();
        if (!old.cellType().matches(written.type())) {
            throw ErrorCode.UPDATE_TYPES
                    .error("cells of %s cannot be assigned to an array of %s", written.type(), old.cellType())
                    .advise(
                            old.cellType() instanceof Atom && written.type() instanceof Atom
                                    ? "Cast them, as in (" + old.cellType() + ")(e)."
                                    : "Give the source the same bands, and cast each to its type.")
                    .at(values.position());
        }
        Value whole = new Value.Bounds(Optional.empty(), Optional.empty());
        List<Value> items = subset.map(brackets -> Indexing.items(binder.bind(brackets)))
                .orElse(Collections.nCopies(old.domain().dimension(), whole));
        Position position = subset.map(Expression::position).orElse(values.position());
        List<Integer> trimmed = IntStream.range(
                        0, Math.min(items.size(), old.domain().dimension()))
                .filter(n -> items.get(n) instanceof Value.Bounds)
                .boxed()
                .toList();
        BoundCells source = inOrder(
                written,
                trimmed.stream()
                        .map(n -> target.metadata().axes().get(n).name())
                        .toList());
        Domain region = Binder.at(position, () -> region(items, source.domain(), old.domain()));
        Binder.at(values.position(), () -> paired(target, trimmed, source));
        return new Assignment(
                region, current -> binder.planning().withHoles(merged(current, target, source, items, region)));
    }

    /** A source with coordinates goes by the names of its axes, if they are the target's. */
    private static BoundCells inOrder(BoundCells source, List<String> names) {
        if (!source.hasCoordinates()
                || !source.hasDistinctNames()
                || names.equals(source.names())
                || names.size() != source.dimension()
                || !names.containsAll(source.names())) {
            return source;
        }
        return BoundCells.tabulate(
                names.stream()
                        .map(name -> source.axes().get(source.names().indexOf(name)))
                        .toList(),
                indices -> source.at(source.names().stream()
                        .map(name -> indices.get(names.indexOf(name)))
                        .toList()));
    }

    /** The source's axes, once each is seen to have the coordinates of the place where it lands. */
    private List<Span> paired(Binding target, List<Integer> trimmed, BoundCells source) {
        Metadata metadata = target.metadata();
        Optional<SharedMetadata> frame =
                Optional.of(new SharedMetadata(metadata.crs(), metadata.rotation(), metadata.attributes()));
        AxisPairing pairing = new AxisPairing(binder, "update");
        List<Span> axes = new ArrayList<>();
        for (int n : trimmed) {
            Span whole = Span.of(target.array().domain().interval(n))
                    .meaning(metadata.axes().get(n))
                    .in(frame);
            axes.add(whole.over(source.axes().get(axes.size())));
        }
        List<Span> given = MeshFlow.like(axes, source.axes());
        return IntStream.range(0, axes.size())
                .mapToObj(n -> pairing.shared(axes.get(n), given.get(n)))
                .toList();
    }

    private static BoundCells merged(
            TiledArray old, Binding target, BoundCells source, List<Value> items, Domain region) {
        NullSet nulls = target.nulls();
        boolean nullFill = target.metadata().nullFill();
        List<Span> axes =
                old.domain().hull(region).intervals().stream().map(Span::of).toList();
        return BoundCells.tabulate(axes, indices -> {
            List<Expr> coordinates = BoundCells.coordinates(axes, indices);
            List<Expr> offsets = IntStream.range(0, items.size())
                    .filter(n -> items.get(n) instanceof Value.Bounds)
                    .mapToObj(n -> Offsets.plus(coordinates.get(n), -region.lo(n)))
                    .toList();
            Cell given = source.at(offsets);
            Cell incoming = nullFill ? given.derivedFrom(List.of(Cell.MISSING)) : given.settled();
            Cell existing = Cell.read(old, coordinates, nulls);
            Expr inOld = Exprs.within(old.domain(), coordinates);
            Expr inRegion = Exprs.within(region, coordinates);
            List<Cell> both = List.of(existing, incoming.nulls().isEmpty() ? incoming.withNulls(nulls) : incoming);
            return Bandwise.map("update", both, band -> {
                Cell before = band.get(0).mapLanes(lane -> lane.alsoMissing(Exprs.not(inOld)));
                // Between arrays that both have missing cells, those are assigned like any others.
                Cell after = nullFill && given.nullFill() ? band.get(1) : assigned(before, band.get(1), nullFill);
                return after.when(inRegion, before);
            });
        });
    }

    /** A hole in the source changes nothing. A null keeps the old cell, or is the fill value where there is none. */
    private static Cell assigned(Cell before, Cell incoming, boolean nullFill) {
        return before.when(
                incoming.anyMissing(), (nullFill ? before : before.filled()).when(incoming.isNull(), incoming));
    }

    private Domain region(List<Value> items, Domain source, Domain target) {
        long trims = items.stream().filter(Value.Bounds.class::isInstance).count();
        if (trims == 0) {
            throw ErrorCode.UPDATE_NEEDS_TRIM
                    .error("the subset of an update needs an interval")
                    .advise("Write 3:3 for a single coordinate.");
        }
        if (items.size() != target.dimension() || trims != source.dimension()) {
            throw ErrorCode.UPDATE_BOUNDS
                    .error(
                            "the %d-D source %s does not fit this subset of the %d-D array %s",
                            source.dimension(), source, target.dimension(), target)
                    .advise("List all the array's axes: an interval where the source has one, else a coordinate.");
        }
        Iterator<Interval> own = source.intervals().iterator();
        List<Interval> region = new ArrayList<>();
        for (Value item : items) {
            if (item instanceof Value.Bounds bounds) {
                Interval allowed = binder.indexing().interval(bounds);
                Interval actual = own.next();
                if (!allowed.contains(actual)) {
                    throw ErrorCode.UPDATE_OUTSIDE_SUBSET
                            .error(
                                    "the source covers %s on axis %d, outside the subset's %s",
                                    actual, region.size(), allowed)
                            .advise("The source lands at its own coordinates. Move it there with shift.");
                }
                region.add(actual);
            } else {
                long slice = Offsets.known(binder.indexing().of(item));
                region.add(new Interval(slice, slice));
            }
        }
        return Domain.of(region);
    }
}
