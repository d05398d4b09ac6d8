package io.tilefuse.ogc.algebra;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.support.Position;
import io.tilefuse.api.type.Atom;
import io.tilefuse.geometry.shape.Path;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Band;
import io.tilefuse.model.axes.Calendar;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import io.tilefuse.ogc.coverage.CoverageAxis;
import io.tilefuse.ogc.coverage.CoverageBand;
import io.tilefuse.ogc.coverage.DatePeriod;
import io.tilefuse.ogc.coverage.GridCoverage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** The bands that {@code with coordinates} adds to a line: the greater edges of its cells, or their points. */
public final class LineCoordinates {
    private static final String DAY_NUMBERS = "days since 1600-12-31";
    private static final String CALENDAR = "calendar";
    private static final int MOST_CELLS = 1_000_000;

    private LineCoordinates() {}

    static CoverageTerm before(CoverageTerm cells, GridCoverage clipped, Path path, Position place) {
        if (path.length() > MOST_CELLS) {
            throw ErrorCode.LIMIT_EXCEEDED.error("a line with coordinates may have at most %,d cells", MOST_CELLS);
        }
        List<Tile> runs = path.tiles(path.domain()).stream()
                .sorted(Comparator.comparingLong(run -> run.box().lo(0)))
                .map(TileRef::load)
                .toList();
        List<CoverageTerm> members = new ArrayList<>();
        for (int n : clipped.crsOrder()) {
            CoverageAxis axis = clipped.axes().get(n);
            double[] coordinates = runs.stream()
                    .flatMapToLong(run -> IntStream.range(0, run.cells()).mapToLong(run.channel(n)::get))
                    .mapToDouble(
                            index -> coordinate(axis, index - axis.indices().lo()))
                    .toArray();
            members.add(cells.with(Trees.array(Atom.DOUBLE, path.domain(), coordinates))
                    .withBands(List.of(band(axis))));
        }
        BandTerms bands = new BandTerms(place);
        IntStream.range(0, cells.bands().size()).forEach(n -> members.add(bands.pick(cells, n)));
        return bands.build(members);
    }

    private static double coordinate(CoverageAxis axis, long offset) {
        double edge = axis.spacing().at(offset) + Math.abs(axis.step().orElse(0)) / 2;
        return axis.calendar()
                .map(calendar -> DatePeriod.dayNumber(edge, calendar))
                .orElse(edge);
    }

    private static CoverageBand band(CoverageAxis axis) {
        Map<String, Attribute> attributes = new TreeMap<>();
        axis.calendar().ifPresent(calendar -> {
            attributes.put(Band.UNITS, Attribute.of(DAY_NUMBERS));
            attributes.put(CALENDAR, Attribute.of(calendar.toString()));
        });
        return new CoverageBand(axis.label(), OptionalDouble.empty(), attributes);
    }

    /** The calendar of a band that holds dates, as {@linkplain DatePeriod#dayNumber numbers of days}. */
    public static Optional<Calendar> calendarOf(CoverageBand band) {
        return band.toBand().text(Band.UNITS).equals(DAY_NUMBERS)
                ? Calendar.named(band.toBand().text(CALENDAR))
                : Optional.empty();
    }
}
