package io.tilefuse.formats.grib;

import io.tilefuse.formats.cf.ScalarCoordinates;
import io.tilefuse.formats.contract.Dataset;
import io.tilefuse.formats.grib.grid.GribGrid;
import io.tilefuse.formats.grib.product.GribProduct;
import io.tilefuse.formats.grib.product.Parameter;
import io.tilefuse.formats.grib.section.GribErrors;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Band;
import io.tilefuse.model.axes.CellMethods;
import io.tilefuse.model.axes.Metadata;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A variable as an array: its axes of time, then of members and of levels if it has several, and then its grid. */
final class SeriesDataset {
    private static final Pattern COMPONENT = Pattern.compile("(?i)\\b[uv][ -](wind )?component");

    private final FieldSeries series;
    private final GribProduct product;
    private final GribGrid grid;
    private final SeriesTimes times;
    private final SeriesAxis members;
    private final SeriesAxis levels;
    private final List<SeriesAxis> outer;

    SeriesDataset(FieldSeries series) {
        this.series = series;
        product = series.first().product();
        product.refusal().ifPresent(things -> {
            throw GribErrors.unsupported(things, "Convert the file with cfgrib or CDO.");
        });
        grid = series.first().grid();
        times = SeriesTimes.of(series.fields());
        members = SeriesAxis.ofMembers(series.fields());
        levels = SeriesAxis.ofLevels(series.fields());
        outer = Stream.concat(times.axes().stream(), Stream.of(members, levels).filter(axis -> axis.size() > 1))
                .toList();
    }

    Dataset named(String name) {
        List<Axis> axes = Stream.concat(outer.stream().map(SeriesAxis::axis), grid.axes().stream())
                .toList();
        series.fields().forEach(field -> field.packing().requireSupported());
        return new Dataset(
                SeriesCells.of(series.fields(), outer),
                new Metadata(axes, List.of(band(name)), grid.crs(), Optional.empty(), Map.of(), true));
    }

    private Band band(String name) {
        Parameter parameter = series.parameter();
        Band band = new Band(name, Map.of(), OptionalLong.empty())
                .withText("long_name", parameter.longName())
                .withText("standard_name", product.variant().isEmpty() ? parameter.standardName() : "")
                .withText(Band.UNITS, product.isProbability() ? "%" : parameter.units())
                .withText(
                        CellMethods.ATTRIBUTE,
                        product.time()
                                .cellMethod()
                                .map(method -> "time: " + method)
                                .orElse(""));
        if (members.size() == 1 && product.member().isPresent()) {
            band = ScalarCoordinates.with(
                    "member", Integer.toString(product.member().getAsInt()), band);
        }
        if (levels.size() == 1) {
            band = ScalarCoordinates.with("level", product.level().toString(), band);
        }
        // Files may give one name to a mean and a spread, or to an instant and a total. This keeps them from joining.
        String statistic = product.time().statistic().isEmpty()
                ? "instant"
                : product.time().statistic();
        return ScalarCoordinates.with("kind", (product.variant() + " " + statistic).strip(), band);
    }

    List<String> omissions() {
        List<String> omissions = new ArrayList<>(times.omissions());
        if (series.fields().size()
                < outer.stream().mapToDouble(SeriesAxis::size).reduce(1, (a, b) -> a * b)) {
            omissions.add("It lacks some combinations of time, member and level, whose cells are missing.");
        }
        if (COMPONENT.matcher(series.parameter().longName()).find()
                && grid.crs().isPresent()) {
            omissions.add(
                    "Its component was not turned. On such a grid it mostly runs along x or y, not east or north.");
        }
        return omissions;
    }
}
