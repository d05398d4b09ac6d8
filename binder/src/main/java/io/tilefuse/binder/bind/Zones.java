package io.tilefuse.binder.bind;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.binder.along.RemovedAxes;
import io.tilefuse.binder.locate.AxisPartition;
import io.tilefuse.binder.locate.CoordinateKey;
import io.tilefuse.binder.map.Coverage;
import io.tilefuse.binder.map.MapAxes;
import io.tilefuse.binder.map.ZoneMembers;
import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.binder.value.Cell;
import io.tilefuse.binder.value.Span;
import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.geometry.feature.Feature;
import io.tilefuse.geometry.feature.Features;
import io.tilefuse.geometry.feature.Figure;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.Crs;
import io.tilefuse.model.axes.Labels;
import io.tilefuse.model.axes.ListedNumbers;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.type.NullSet;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The clause {@code by zones(shapes, property)}. It lines the zones' cells up on one axis, whose groups are the zones. */
record Zones(Binder binder, List<Expression> arguments) {
    CondenserClauses.Subject divide(BoundCells array, List<BoundCells> operands, Set<Integer> along) {
        if (arguments.size() > 2) {
            throw ErrorCode.UNEXPECTED_TOKEN
                    .error("zones takes the shapes, and the property that labels them")
                    .at(arguments.get(2).position());
        }
        MapAxes map = MapAxes.of(array, "zones");
        Features shapes = binder.shapes(arguments.get(0));
        Optional<Crs> crs = shapes.crs().map(ReferenceSystems::parse);
        Function<List<Figure>, Coverage> covering = map.covering(false);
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
            throw map.nothingCovered(figures);
        }
        int grouped = Math.min(map.x(), map.y());
        int gone = Math.max(map.x(), map.y());
        Set<Integer> condensed = new TreeSet<>(Set.of(grouped));
        along.stream().filter(axis -> axis != gone).forEach(axis -> condensed.add(axis > gone ? axis - 1 : axis));
        TiledArray places = members.places();
        AxisPartition zones = new AxisPartition(members.groups(), Axis.of("zone", labels(shapes.all())));
        return new CondenserClauses.Subject(
                operands.stream()
                        .map(operand -> operand.isScalar() ? operand : linedUp(operand, map, places))
                        .toList(),
                new RemovedAxes(linedUp(array, map, places).axes(), condensed, grouped, Optional.of(zones)));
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

    /** The values of the property, or else the features' places in the file. */
    private Coordinates labels(List<Feature> features) {
        if (arguments.size() == 1) {
            return new ListedNumbers(
                    Atom.LONG,
                    IntStream.range(0, features.size()).asDoubleStream().toArray());
        }
        String property = binder.string(arguments.get(1));
        List<Attribute> values = new ArrayList<>();
        for (Feature feature : features) {
            Attribute value = feature.properties().get(property);
            if (value == null) {
                throw ErrorCode.BAD_GEOMETRY
                        .error("feature %d of %d has no property %s", values.size() + 1, features.size(), property)
                        .advise(
                                feature.properties().isEmpty()
                                        ? "It has none. Leave the property out to number the zones."
                                        : "It has "
                                                + String.join(
                                                        ", ",
                                                        feature.properties().keySet()) + ".")
                        .at(arguments.get(1).position());
            }
            values.add(value);
        }
        if (!values.stream().allMatch(Attribute.Values.class::isInstance)) {
            return new Labels(values.stream()
                    .map(value -> value instanceof Attribute.Texts text
                            ? text.values().get(0)
                            : CoordinateKey.of(number(value)).text())
                    .toList());
        }
        double[] numbers = values.stream().mapToDouble(Zones::number).toArray();
        return new ListedNumbers(
                DoubleStream.of(numbers).allMatch(n -> n == Math.rint(n)) ? Atom.INT64 : Atom.DOUBLE, numbers);
    }

    private static double number(Attribute value) {
        return Double.longBitsToDouble(((Attribute.Values) value).bits().get(0));
    }
}
