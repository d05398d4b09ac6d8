package io.tilefuse.binder.bind;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.binder.map.MapAxes;
import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.binder.value.SharedMetadata;
import io.tilefuse.binder.value.Span;
import io.tilefuse.binder.warp.GridPair;
import io.tilefuse.binder.warp.MapGrid;
import io.tilefuse.binder.warp.Resampling;
import io.tilefuse.binder.warp.UprightGrid;
import io.tilefuse.binder.warp.Warp;
import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Crs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** {@code regrid(a, ...)}, whose further arguments name a grid and a method, in any order. */
final class Regridding {
    private static final String FORMS =
            "Write regrid(a, like(b), bilinear), or regrid(a, crs(\"EPSG:3035\"), step(10), bounds(xmin ymin, xmax ymax), average).";

    private final Binder binder;
    private final Expression.Call call;
    private final Map<String, Expression.Call> options = new HashMap<>();
    private @Nullable Resampling method;

    Regridding(Binder binder, Expression.Call call) {
        this.binder = binder;
        this.call = call;
    }

    BoundCells regrid() {
        BoundCells array = binder.array(call.arguments().get(0));
        array.requireFixedLengths();
        call.arguments().stream().skip(1).forEach(option -> Binder.at(option.position(), () -> take(option)));
        MapAxes map = MapAxes.evenIfRotated(array, "regrid");
        MapGrid from = gridOf(map);
        MapAxes model = option("like", 1, 1).map(like -> like(like.get(0))).orElseGet(() -> upright(map, from));
        MapGrid to = gridOf(model);
        Warp.requireComparable(from, to, List.of(map.xAxis(), map.yAxis()), List.of(model.xAxis(), model.yAxis()));
        SharedMetadata own = array.frame();
        SharedMetadata other = model.array().frame();
        Optional<SharedMetadata> frame =
                Optional.of(new SharedMetadata(other.crs(), other.rotation(), own.attributes()));
        List<Span> axes = new ArrayList<>(array.axes());
        axes.set(map.x(), model.array().axes().get(model.x()));
        axes.set(map.y(), model.array().axes().get(model.y()));
        axes.replaceAll(axis -> axis.in(frame));
        Warp warp = new Warp(from, to, Objects.requireNonNullElse(method, Resampling.NEAREST));
        // A system that cannot be computed, or an axis that is out of order, is refused here and not while the query
        // runs.
        new GridPair(from, to);
        return CondenserFunctions.distinctlyNamed(warp.apply(array, map.x(), map.y(), axes, call.position()));
    }

    private Expression take(Expression option) {
        if (option instanceof Expression.Call named
                && Set.of("like", "crs", "step", "bounds").contains(named.function())) {
            if (options.put(named.function(), named) != null) {
                throw ErrorCode.UNEXPECTED_TOKEN.error("regrid takes %s only once", named.function());
            }
        } else if (method == null
                && !(option instanceof Expression.Name word
                        && Resampling.named(word.name()).isEmpty()
                        && binder.knows(word.name()))) {
            method = method(binder, option);
        } else {
            throw ErrorCode.UNEXPECTED_TOKEN
                    .error("regrid takes one grid and one method after its array")
                    .advise(FORMS);
        }
        return option;
    }

    /** A method is a word or a string. */
    static Resampling method(Binder binder, Expression written) {
        if (!(written instanceof Expression.Name
                || written instanceof Expression.Text
                || written instanceof Expression.Parameter)) {
            throw ErrorCode.UNEXPECTED_TOKEN
                    .error("this is neither a grid nor a method")
                    .advise(FORMS);
        }
        String name = written instanceof Expression.Name word ? word.name() : binder.string(written);
        return Resampling.parse(name);
    }

    private Optional<List<Expression>> option(String name, int fewest, int most) {
        return Optional.ofNullable(options.get(name)).map(option -> {
            if (option.arguments().size() < fewest || option.arguments().size() > most) {
                throw ErrorCode.UNEXPECTED_TOKEN
                        .error("%s has the wrong number of values", name)
                        .advise(FORMS)
                        .at(option.position());
            }
            return option.arguments();
        });
    }

    private static MapGrid gridOf(MapAxes map) {
        MapSelections.requirePlaces(map, "regrid");
        SharedMetadata frame = map.array().frame();
        return MapGrid.of(map.xAxis(), map.yAxis(), frame.crs(), frame.rotation());
    }

    private MapAxes like(Expression written) {
        if (options.size() > 1) {
            throw ErrorCode.UNEXPECTED_TOKEN
                    .error("like names a whole grid, so it goes with no crs, step or bounds")
                    .advise(FORMS);
        }
        return Binder.at(written.position(), () -> MapAxes.evenIfRotated(binder.array(written), "like"));
    }

    /** An array of nothing but the axes of the grid that the options name. */
    private MapAxes upright(MapAxes map, MapGrid from) {
        Optional<Crs> given = option("crs", 1, 1)
                .map(name ->
                        Binder.at(name.get(0).position(), () -> ReferenceSystems.parse(binder.string(name.get(0)))));
        if (given.isPresent() && from.system().isEmpty()) {
            throw ErrorCode.BAD_CRS
                    .error("regrid cannot place the array, since it has no CRS")
                    .advise("Import a file that has one. For plain bounds in a known system, there is project.");
        }
        Optional<UprightGrid.Sides> steps = option("step", 1, 2)
                .map(this::numbers)
                .map(sides -> {
                    if (!DoubleStream.of(sides).allMatch(side -> side > 0 && Double.isFinite(side))) {
                        throw ErrorCode.BAD_OPERAND.error("a step must be a number above 0");
                    }
                    return new UprightGrid.Sides(sides[0], sides[sides.length - 1]);
                });
        Optional<UprightGrid.MapBounds> bounds = option("bounds", 4, 4)
                .map(this::numbers)
                .map(box -> new UprightGrid.MapBounds(box[0], box[1], box[2], box[3]));
        MapGrid grid = new UprightGrid(from, given.or(from::system), steps, bounds).choose();
        boolean keepsAxes = given.isEmpty() && from.isUpright();
        return MapAxes.of(
                keepsAxes ? map.xAxis().with(grid.x()) : grid.axis(Axis.Role.X),
                keepsAxes ? map.yAxis().with(grid.y()) : grid.axis(Axis.Role.Y),
                given.or(map.array().frame()::crs));
    }

    private double[] numbers(List<Expression> written) {
        return written.stream()
                .mapToDouble(each -> Binder.at(
                        each.position(), () -> binder.evaluation().number(binder.bind(each), "a step or a bound")))
                .toArray();
    }
}
