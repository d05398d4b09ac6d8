package io.tilefuse.binder.bind;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.binder.along.RemovedAxes;
import io.tilefuse.binder.cell.CellFunctions;
import io.tilefuse.binder.locate.AxisPartition;
import io.tilefuse.binder.map.CellShares;
import io.tilefuse.binder.map.MapAxes;
import io.tilefuse.binder.map.MeshCoverage;
import io.tilefuse.binder.map.SharedRun;
import io.tilefuse.binder.map.ZoneMembers;
import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.binder.value.Cell;
import io.tilefuse.binder.value.Lane;
import io.tilefuse.binder.value.Span;
import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.geometry.feature.Features;
import io.tilefuse.geometry.feature.Figure;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.grammar.syntax.Identifier;
import io.tilefuse.grammar.syntax.Reduction;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Crs;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.type.NullSet;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/** The clause {@code by zones(shapes, property)}. It lines the zones' cells up on one axis, whose groups are the zones. */
record Zones(Binder binder, Reduction clauses) {
    private static final String FRACTION = "fraction";

    /** Whether each cell counts by the share of it that its zone covers. */
    static boolean areWeighted(Reduction clauses) {
        return clauses.cover().filter(word -> word.name().equals(FRACTION)).isPresent();
    }

    CondenserClauses.Subject divide(BoundCells array, List<BoundCells> operands, Set<Integer> along) {
        List<Expression> arguments = clauses.zones();
        if (arguments.size() > 2) {
            throw ErrorCode.UNEXPECTED_TOKEN
                    .error("zones takes the shapes, and the property that labels them")
                    .at(arguments.get(2).position());
        }
        MapAxes map = MapAxes.evenIfCurved(array, "zones");
        Features shapes = binder.shapes(arguments.get(0));
        Optional<Crs> crs = shapes.crs().map(ReferenceSystems::parse);
        Function<List<Figure>, List<SharedRun>> covering = covering(map);
        List<Figure> figures = map.carried(
                shapes.all().stream()
                        .flatMap(feature -> feature.figures().stream())
                        .toList(),
                crs);
        Iterator<Figure> each = figures.iterator();
        ZoneMembers members = new ZoneMembers(shapes.all().stream()
                .map(feature -> covering.apply(
                        feature.figures().stream().map(written -> each.next()).toList())));
        if (members.count() == 0) {
            throw map.nothingCovered(figures, clauses.cover().isEmpty());
        }
        int grouped = Math.min(map.x(), map.y());
        int gone = Math.max(map.x(), map.y());
        Set<Integer> condensed = new TreeSet<>(Set.of(grouped));
        along.stream().filter(axis -> axis != gone).forEach(axis -> condensed.add(axis > gone ? axis - 1 : axis));
        TiledArray places = members.places();
        AxisPartition zones = new AxisPartition(
                members.groups(), Axis.of("zone", new FeatureLabels(binder, shapes.all()).by(arguments)));
        List<Span> axes = linedUp(array, map, places).axes();
        List<BoundCells> lined = new ArrayList<>(operands.stream()
                .map(operand -> operand.isScalar() ? operand : linedUp(operand, map, places))
                .toList());
        if (areWeighted(clauses)) {
            BoundCells weights = clauses.weights().isPresent()
                    ? lined.remove(lined.size() - 1)
                    : BoundCells.scalar(Constant.of(Atom.DOUBLE, 1));
            TiledArray shares = members.shares();
            lined.add(BoundCells.tabulate(
                    axes,
                    place -> times(weights.at(place), Cell.read(shares, List.of(place.get(grouped)), NullSet.NONE))));
        }
        return new CondenserClauses.Subject(lined, new RemovedAxes(axes, condensed, grouped, Optional.of(zones)));
    }

    private Function<List<Figure>, List<SharedRun>> covering(MapAxes map) {
        Optional<MeshCoverage> mesh = map.mesh().map(MeshCoverage::new);
        if (areWeighted(clauses)) {
            return mesh.isPresent() ? mesh.get()::shared : new CellShares(map.xAxis(), map.yAxis())::under;
        }
        Optional<Identifier> word = clauses.cover();
        if (word.isPresent() && !word.get().name().equals("touched")) {
            throw ErrorCode.UNEXPECTED_TOKEN
                    .error(
                            "expected touched, fraction or ')', but found '%s'",
                            word.get().name())
                    .at(word.get().position());
        }
        return mesh.isPresent()
                ? figures -> mesh.get().whole(figures, word.isPresent())
                : map.covering(word.isPresent()).andThen(SharedRun::whole);
    }

    private static Cell times(Cell weight, Cell share) {
        Expr product = Exprs.multiply(Exprs.convert(weight.value(), Atom.DOUBLE), share.value());
        return Cell.of(new Lane(product, CellFunctions.isNull(weight).value()), NullSet.NONE)
                .derivedFrom(List.of(weight));
    }

    private static BoundCells linedUp(BoundCells array, MapAxes map, TiledArray places) {
        int first = Math.min(map.x(), map.y());
        int second = Math.max(map.x(), map.y());
        List<Span> axes = new ArrayList<>(array.axes());
        axes.set(
                first,
                Span.of(places.domain().interval(0)).in(Optional.of(map.array().frame())));
        axes.remove(second);
        return BoundCells.tabulate(axes, indices -> {
            List<Expr> place =
                    Cell.read(places, List.of(indices.get(first)), NullSet.NONE).values();
            List<Expr> offsets = new ArrayList<>(indices);
            offsets.add(second, indices.get(first));
            offsets.set(map.y(), place.get(0));
            offsets.set(map.x(), place.get(1));
            return array.at(offsets);
        });
    }
}
