package io.tilefuse.binder.bind;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.binder.locate.CoordinateKey;
import io.tilefuse.binder.locate.CoordinateRange;
import io.tilefuse.binder.locate.Locator;
import io.tilefuse.binder.locate.PickedCells;
import io.tilefuse.binder.map.MapAxes;
import io.tilefuse.binder.map.MeshValues;
import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.binder.value.Cell;
import io.tilefuse.binder.value.Lane;
import io.tilefuse.binder.value.LookupTables;
import io.tilefuse.binder.value.MeshFlow;
import io.tilefuse.binder.value.Offsets;
import io.tilefuse.binder.value.Span;
import io.tilefuse.binder.value.Value;
import io.tilefuse.grammar.syntax.AxisName;
import io.tilefuse.grammar.syntax.Criterion;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.grammar.syntax.Identifier;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Band;
import io.tilefuse.model.axes.Calendar;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.DatePart;
import io.tilefuse.model.axes.MeshLines;
import io.tilefuse.model.axes.Numbers;
import io.tilefuse.model.axes.Times;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Index;
import io.tilefuse.model.type.NullSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** {@code sel} and {@code coord}, which go from coordinates to cells and back. */
record Selections(Binder binder) {
    BoundCells select(Expression.Sel sel) {
        BoundCells whole = binder.array(sel.source());
        whole.requireFixedLengths();
        Map<Boolean, List<Criterion>> inDegrees = sel.criteria().stream()
                .collect(Collectors.partitioningBy(criterion ->
                        MeshSelections.isDegrees(whole, criterion.subject().text())));
        BoundCells array = inBox(whole, inDegrees.getOrDefault(true, List.of()));
        Map<Boolean, List<Criterion>> onMap = inDegrees.getOrDefault(false, List.of()).stream()
                .collect(Collectors.partitioningBy(criterion -> MapSelections.takes(array, criterion)));
        List<Criterion> ofMap = onMap.getOrDefault(true, List.of());
        List<Criterion> ofAxes = onMap.getOrDefault(false, List.of());
        // What points have read is kept, so the other axes are cut down before.
        return MapSelections.hasPoints(ofMap)
                ? new MapSelections(binder, select(array, array, ofAxes)).select(ofMap)
                : select(array, new MapSelections(binder, array).select(ofMap), ofAxes);
    }

    /** The criteria {@code lon} and {@code lat} on a curvilinear grid, which count together. */
    private BoundCells inBox(BoundCells array, List<Criterion> criteria) {
        if (criteria.isEmpty()) {
            return array;
        }
        Map<Boolean, CoordinateRange> ranges = new HashMap<>();
        for (Criterion criterion : criteria) {
            if (criterion.values().size() != 1
                    || criterion.part().isPresent()
                    || ranges.put(
                                    MeshSelections.isLongitude(
                                            criterion.subject().text()),
                                    choice(criterion.values().get(0)))
                            != null) {
                throw ErrorCode.UNEXPECTED_TOKEN
                        .error("a curvilinear grid takes one range of longitudes and one of latitudes")
                        .advise(
                                "For example: sel(a, lon(-30:40), lat(35:70)). For several boxes, give their shapes to geometry.")
                        .at(criterion.subject().position());
            }
        }
        return Binder.at(criteria.get(0).subject().position(), () -> {
            MapAxes map = MapAxes.evenIfCurved(array, "a box");
            return new MeshSelections(map, map.mesh().orElseThrow())
                    .box(
                            Optional.ofNullable(ranges.get(true)),
                            Optional.ofNullable(ranges.get(false)),
                            criteria.stream().anyMatch(criterion -> has(criterion, "nearest")));
        });
    }

    private BoundCells select(BoundCells whole, BoundCells array, List<Criterion> criteria) {
        BoundCells selected = array;
        for (Criterion criterion : criteria) {
            BoundCells before = selected;
            selected = Binder.at(criterion.subject().position(), () -> select(whole, before, criterion));
        }
        return selected;
    }

    private BoundCells select(BoundCells whole, BoundCells array, Criterion criterion) {
        String name = whole.names().get(Indexing.axis(whole, criterion.subject()));
        Locator locator = locator(array, name);
        boolean nearest = has(criterion, "nearest");
        List<CoordinateRange> choices =
                criterion.values().stream().map(this::choice).toList();
        PickedCells pick = criterion.part().isPresent()
                ? locator.find(datePart(criterion.part().get()), choices)
                : locator.find(choices, nearest);
        return picked(array, array.names().indexOf(name), pick);
    }

    private static Locator locator(BoundCells array, String name) {
        if (!array.names().contains(name)) {
            throw ErrorCode.REPEATED_AXIS.error("the axis %s is gone: one point of it has been selected already", name);
        }
        Axis axis = array.axes().get(array.names().indexOf(name)).meaning();
        if (axis.role() != Axis.Role.OTHER) {
            MapAxes.requireUpright(array);
        }
        return new Locator(axis);
    }

    /** Whether the criterion ends in a word, which must be this one. */
    static boolean has(Criterion criterion, String word) {
        Optional<Identifier> manner = criterion.manner();
        if (manner.isPresent() && !manner.get().name().equals(word)) {
            throw ErrorCode.UNEXPECTED_TOKEN
                    .error(
                            "expected %s')', but found '%s'",
                            word.isEmpty() ? "" : word + " or ", manner.get().name())
                    .at(manner.get().position());
        }
        return manner.isPresent();
    }

    private CoordinateRange choice(Expression written) {
        return written instanceof Expression.Range range
                ? new CoordinateRange(bound(range.lo()), bound(range.hi()), true)
                : CoordinateRange.of(key(written));
    }

    private Optional<CoordinateKey> bound(Expression written) {
        return written instanceof Expression.Star ? Optional.empty() : Optional.of(key(written));
    }

    private CoordinateKey key(Expression written) {
        if (written instanceof Expression.Operation difference
                && difference.operator().equals("-")
                && difference.operands().get(0) instanceof Expression.Operation first
                && first.operator().equals("-")
                && first.operands().stream().allMatch(Expression.Literal.class::isInstance)) {
            throw ErrorCode.UNEXPECTED_TOKEN
                    .error("this looks like a date, but would be a subtraction")
                    .advise("Write a date in double quotes, as in \"2004-02-03\".")
                    .at(written.position());
        }
        Value value = written instanceof Expression.Name word && !binder.knows(word.name())
                ? new Value.Text(binder.string(word))
                : binder.bind(written);
        return value instanceof Value.Text text
                ? new CoordinateKey(text.text())
                : CoordinateKey.of(
                        Binder.at(written.position(), () -> binder.evaluation().number(value, "a coordinate")));
    }

    static DatePart datePart(Identifier word) {
        return DatePart.named(word.name())
                .orElseThrow(() -> ErrorCode.UNKNOWN_FIELD
                        .error("a date has no part %s", word.name())
                        .advise("Its parts are year, season, month, day, dayofyear and hour.")
                        .at(word.position()));
    }

    /** The coordinates of one axis, or a part of its dates, as an array on that axis. */
    BoundCells coord(List<Expression> arguments) {
        BoundCells array = binder.array(arguments.get(0));
        Expression subject = arguments.get(1);
        if (subject instanceof Expression.Name word && MeshSelections.isDegrees(array, word.name())) {
            boolean isEast = MeshSelections.isLongitude(word.name());
            BoundCells degrees = MeshValues.of(array).orElseThrow().degrees(isEast);
            return degrees.with(named(degrees.cell().value(), "", isEast ? Axis.EAST : Axis.NORTH));
        }
        Span axis = array.axes()
                .get(Indexing.axis(
                        array, axisName(subject instanceof Expression.Field part ? part.source() : subject)));
        Locator locator = locator(array, axis.name());
        return BoundCells.tabulate(List.of(axis), indices -> {
            Index index = indices.get(0);
            if (subject instanceof Expression.Field field) {
                DatePart part =
                        datePart(new Identifier(field.position(), field.name().toLowerCase(Locale.ROOT)));
                return named(LookupTables.read(Atom.LONG, part.of(locator.times()), index), part.toString(), "");
            }
            Coordinates all = locator.coordinates();
            LongStream offsets = Coordinates.listing(all.size());
            if (all instanceof Times times) {
                double[] days = offsets.mapToDouble(n -> (double) times.get(n) / Calendar.DAY)
                        .toArray();
                return named(LookupTables.read(Atom.DOUBLE, days, index), "days", "days");
            }
            if (!(all instanceof Numbers numbers)) {
                throw ErrorCode.BAD_OPERAND
                        .error("the coordinates of %s are texts, which cells cannot hold", axis.name())
                        .advise("To see them, encode the array with the option {\"coordinates\": true}.");
            }
            return named(
                    LookupTables.read(
                            Atom.DOUBLE, offsets.mapToDouble(numbers::get).toArray(), index),
                    "",
                    axis.meaning().unit());
        });
    }

    private static Cell named(Expr value, String name, String unit) {
        Map<String, Attribute> attributes = unit.isEmpty() ? Map.of() : Map.of("units", Attribute.of(unit));
        return Cell.of(new Lane(value, Constant.FALSE, new Band(name, attributes, OptionalLong.empty())), NullSet.NONE);
    }

    private AxisName axisName(Expression written) {
        String name = written instanceof Expression.Name word
                ? word.name()
                : written instanceof Expression.Literal
                        ? Long.toString(binder.indexing().known(written))
                        : binder.string(written);
        return new AxisName(written.position(), name);
    }

    /** The picked cells of one axis. Those that follow each other keep their indices, as a trim's do. */
    static BoundCells picked(BoundCells array, int axis, PickedCells pick) {
        Span all = array.axes().get(axis);
        long first = pick.offsets()[0];
        if (pick.isPoint()) {
            List<Span> rest = new ArrayList<>(array.axes());
            rest.remove(axis);
            rest.replaceAll(kept -> MeshFlow.besideSlice(kept, all, Constant.index(first)));
            return BoundCells.tabulate(rest, indices -> {
                List<Expr> offsets = new ArrayList<>(indices);
                offsets.add(axis, Constant.index(first));
                return rest.isEmpty() ? array.at(offsets).filled() : array.at(offsets);
            });
        }
        OptionalLong step = pick.step();
        Span indices = Span.of(step.orElse(0) == 1 ? Offsets.plus(all.lo(), first) : all.lo(), pick.offsets().length);
        return array.through(
                axis,
                all.over(
                        indices,
                        own -> Optional.of(
                                own instanceof MeshLines lines
                                        ? lines.pick(pick.offsets().length, n -> pick.offsets()[(int) n])
                                                .beside(pick.coordinates())
                                        : pick.coordinates())),
                index -> step.isPresent()
                        ? Offsets.plus(ClipReader.times(index, step.getAsLong()), first)
                        : LookupTables.offset(pick.offsets(), index));
    }
}
