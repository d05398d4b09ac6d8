package io.tilefuse.binder.along;

import io.tilefuse.api.type.Atom;
import io.tilefuse.binder.cell.CondensedMeaning;
import io.tilefuse.binder.cell.CondensedPoints;
import io.tilefuse.binder.locate.AxisPartition;
import io.tilefuse.binder.locate.PeriodSteps;
import io.tilefuse.binder.value.LookupTables;
import io.tilefuse.binder.value.MeshFlow;
import io.tilefuse.binder.value.SharedMetadata;
import io.tilefuse.binder.value.Span;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Groups;
import io.tilefuse.model.tree.Index;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * A condenser that removes axes.
 *
 * @param grouped the one of the axes {@code along} that the partition divides, and whose place its axis takes
 */
public record RemovedAxes(List<Span> source, Set<Integer> along, int grouped, Optional<AxisPartition> partition)
        implements Neighbourhoods {
    public RemovedAxes(List<Span> source, Set<Integer> along) {
        this(source, along, -1, Optional.empty());
    }

    private List<Integer> kept() {
        return IntStream.range(0, source.size())
                .filter(n -> n == grouped || !along.contains(n))
                .boxed()
                .toList();
    }

    private List<Integer> condensed() {
        return along.stream().sorted(Comparator.comparing(n -> n != grouped)).toList();
    }

    /** A lone group is the whole axis. */
    private Optional<Groups> groups() {
        return partition.map(AxisPartition::groups).filter(each -> each.count() > 1);
    }

    @Override
    public List<Span> axes() {
        return MeshFlow.settled(kept().stream().map(this::axis).toList());
    }

    /** What is left of an array pairs with it by name, even if it has no coordinates. */
    private Span axis(int n) {
        Span own = source.get(n);
        Span axis = partition
                .filter(groups -> n == grouped)
                .map(groups ->
                        Span.of(Constant.index(0), groups.groups().count()).meaning(groups.axis()))
                .orElse(own);
        return axis.in(own.frame()
                .or(() -> Optional.of(SharedMetadata.EMPTY)
                        .filter(frame -> !own.name().isEmpty())));
    }

    @Override
    public Neighbourhood at(List<Index> place) {
        List<Integer> kept = kept();
        List<Integer> condensed = condensed();
        List<Index> over =
                condensed.stream().map(n -> new Index(source.get(n).extent())).toList();
        List<Expr> offsets = IntStream.range(0, source.size())
                .<Expr>mapToObj(
                        n -> condensed.contains(n) ? over.get(condensed.indexOf(n)) : place.get(kept.indexOf(n)))
                .toList();
        CondensedPoints points = new CondensedPoints(
                over,
                groups().map(groups -> new CondensedPoints.Share(groups, place.get(kept.indexOf(grouped)))).stream()
                        .toList(),
                false);
        Supplier<Expr> fullSize = () -> partition.isEmpty()
                ? points.count()
                : Exprs.multiply(
                        LookupTables.read(
                                Atom.DOUBLE,
                                PeriodSteps.of(
                                        partition.get(), source.get(grouped).meaning()),
                                place.get(kept.indexOf(grouped))),
                        CondensedPoints.all(over.subList(1, over.size())).count());
        return new Neighbourhood(points, offsets, Constant.TRUE, fullSize, Optional.empty());
    }

    @Override
    public CondensedMeaning meaning(String method) {
        return CondensedMeaning.of(
                method, condensed().stream().map(source::get).toList(), partition.map(AxisPartition::axis));
    }

    @Override
    public boolean isBlocking() {
        return groups().isPresent();
    }
}
