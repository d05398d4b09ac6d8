package io.tilefuse.binder.along;

import io.tilefuse.api.type.Atom;
import io.tilefuse.binder.cell.CondensedMeaning;
import io.tilefuse.binder.cell.CondensedPoints;
import io.tilefuse.binder.value.MeshFlow;
import io.tilefuse.binder.value.Offsets;
import io.tilefuse.binder.value.Span;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.CellBounds;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.ListedNumbers;
import io.tilefuse.model.axes.Numbers;
import io.tilefuse.model.axes.PeriodLength;
import io.tilefuse.model.axes.RegularNumbers;
import io.tilefuse.model.axes.Times;
import io.tilefuse.model.mesh.DerivedMeshes;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Index;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongToDoubleFunction;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** {@code every 4}: blocks of so many steps along each of some axes. The last may be short. */
public record Blocks(List<Span> source, Set<Integer> along, long length) implements Neighbourhoods {
    @Override
    public List<Span> axes() {
        List<Span> axes = IntStream.range(0, source.size())
                .mapToObj(n -> along.contains(n) ? coarse(MeshFlow.without(source.get(n))) : source.get(n))
                .toList();
        return along.stream().noneMatch(n -> source.get(n).meaning().meshLines().isPresent())
                ? axes
                : MeshFlow.derived(
                        source, axes, on -> DerivedMeshes.coarsened(on.window(), side(on.y()), side(on.x())));
    }

    private int side(int axis) {
        return along.contains(axis) ? (int) Math.min(length, source.get(axis).extent()) : 1;
    }

    private long count(Span axis) {
        return (axis.extent() - 1) / length + 1;
    }

    private Span coarse(Span axis) {
        Axis fine = axis.meaning();
        Axis coarse = fine.withoutCoordinates();
        if (fine.times().isPresent()) {
            Map<String, Attribute> attributes = new LinkedHashMap<>(fine.attributes());
            attributes.remove(PeriodLength.ATTRIBUTE);
            Times means = means(PeriodLength.boundedTimes(fine).orElseThrow());
            coarse = new Axis(fine.name(), fine.role(), fine.unit(), Optional.of(means), attributes);
        } else if (fine.numbers().isPresent()) {
            coarse = fine.with(means(fine.bounded().unwrapped()));
            coarse = fine.numbers().get().bounds().isPresent() ? coarse : coarse.withoutImpliedBounds();
        }
        return Span.of(Constant.index(0), count(axis)).meaning(coarse).in(axis.frame());
    }

    private LongStream members(long block, Coordinates all) {
        return LongStream.range(block * length, Math.min(all.size(), block * length + length));
    }

    private LongStream blocks(Coordinates all) {
        return Coordinates.listing((all.size() - 1) / length + 1);
    }

    private Numbers means(Numbers fine) {
        if (fine instanceof RegularNumbers regular && fine.size() % length == 0) {
            return new RegularNumbers(
                    regular.first() + regular.step() * (length - 1) / 2, regular.step() * length, fine.size() / length);
        }
        Function<LongToDoubleFunction, ListedNumbers> each = ofBlock ->
                new ListedNumbers(Atom.DOUBLE, blocks(fine).mapToDouble(ofBlock).toArray());
        ListedNumbers means = each.apply(
                block -> members(block, fine).mapToDouble(fine::get).average().orElseThrow());
        return fine instanceof ListedNumbers && fine.bounds().isEmpty()
                ? means
                : means.within(new CellBounds<>(
                        each.apply(block -> members(block, fine)
                                .mapToDouble(fine::start)
                                .min()
                                .orElseThrow()),
                        each.apply(block -> members(block, fine)
                                .mapToDouble(fine::end)
                                .max()
                                .orElseThrow())));
    }

    private Times means(Times fine) {
        Function<LongUnaryOperator, Times> each =
                ofBlock -> new Times(fine.calendar(), blocks(fine).map(ofBlock).toArray());
        Times means = each.apply(block -> {
            long first = fine.get(block * length);
            return first
                    + Math.round(members(block, fine)
                            .mapToDouble(n -> (double) (fine.get(n) - first))
                            .average()
                            .orElseThrow());
        });
        return fine.bounds()
                .map(bounds -> means.within(new CellBounds<>(
                        each.apply(block ->
                                members(block, fine).map(fine::start).min().orElseThrow()),
                        each.apply(block ->
                                members(block, fine).map(fine::end).max().orElseThrow()),
                        bounds.climatological())))
                .orElse(means);
    }

    @Override
    public Neighbourhood at(List<Index> place) {
        List<Index> over = new ArrayList<>();
        List<Expr> offsets = new ArrayList<>(place);
        Expr inside = Constant.TRUE;
        Expr size = Constant.of(Atom.DOUBLE, 1);
        for (int axis : along) {
            long extent = source.get(axis).extent();
            long steps = Math.min(length, extent);
            Index step = new Index(steps);
            Expr first = Exprs.multiply(place.get(axis), Constant.index(steps));
            over.add(step);
            offsets.set(axis, Exprs.add(first, step));
            if (extent % steps != 0) {
                inside = Exprs.and(inside, Shifts.isBelow(offsets.get(axis), extent));
            }
            Expr own = Exprs.min(Constant.index(steps), Offsets.minus(Constant.index(extent), first));
            size = Exprs.multiply(size, Exprs.convert(own, Atom.DOUBLE));
        }
        Expr fullSize = size;
        return new Neighbourhood(CondensedPoints.all(over), offsets, inside, () -> fullSize, Optional.empty());
    }

    @Override
    public CondensedMeaning meaning(String method) {
        return CondensedMeaning.along(method, along.stream().map(source::get).toList(), "");
    }
}
