package io.tilefuse.formats.cf;

import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.cells.Masking;
import io.tilefuse.formats.contract.DataFile;
import io.tilefuse.formats.contract.Dataset;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.array.Tiles;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.Labels;
import io.tilefuse.model.axes.ListedNumbers;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.axes.Times;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.TileRef;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes an axis of a dimension and the variable that holds its coordinates. */
final class AxisReader {
    private static final Pattern EAST = Pattern.compile("degrees?[_ ]?e(ast)?");
    private static final Pattern NORTH = Pattern.compile("degrees?[_ ]?n(orth)?");
    private static final Pattern X = Pattern.compile("x|r?lon|long|(grid_)?longitude|easting|projection_x_coordinate");
    private static final Pattern Y = Pattern.compile("y|r?lat|(grid_)?latitude|northing|projection_y_coordinate");

    private AxisReader() {}

    static Axis bare(String name) {
        return new Axis(name, roleOf(name), "", Optional.empty(), Map.of());
    }

    /** The axis has no coordinates if one of them is missing, for then nothing could be selected with certainty. */
    static Axis read(String name, Variable variable) {
        Attributes attributes = Attributes.of(variable);
        if (variable.isText()) {
            List<String> texts = variable.texts();
            Optional<Coordinates> dates = WrfTimes.holdsThem(variable) ? WrfTimes.decode(texts) : Optional.empty();
            return new Axis(
                    name,
                    Axis.Role.OTHER,
                    "",
                    dates.or(() -> Optional.of(new Labels(texts))),
                    attributes.descriptive());
        }
        return numbers(variable).map(numbers -> read(name, attributes, numbers)).orElseGet(() -> bare(name));
    }

    static boolean isTime(Variable variable) {
        return !variable.isText() && timeUnits(Attributes.of(variable)).isPresent();
    }

    static boolean isLatitudeOrLongitude(Variable variable) {
        return Set.of(Axis.NORTH, Axis.EAST).contains(unitOf(variable.name(), Attributes.of(variable)));
    }

    private static Optional<TimeUnits> timeUnits(Attributes attributes) {
        return TimeUnits.parse(attributes.text("units"), attributes.text("calendar"));
    }

    private static Axis read(String name, Attributes attributes, Channel numbers) {
        Optional<Times> times = timeUnits(attributes)
                .flatMap(units -> units.decode(numbers))
                .or(() -> DateDigits.decode(name, attributes, numbers));
        if (times.isPresent()) {
            return new Axis(
                    name, Axis.Role.OTHER, "", Optional.of(times.get()), attributes.descriptive("units", "calendar"));
        }
        if (!fitsDoubles(numbers)) {
            return new Axis(name, Axis.Role.OTHER, "", Optional.of(spelled(numbers)), attributes.descriptive());
        }
        String unit = unitOf(name, attributes);
        Axis.Role role = switch (unit) {
            case Axis.EAST -> Axis.Role.X;
            case Axis.NORTH -> Axis.Role.Y;
            default ->
                roleOf(Stream.of(attributes.text("axis"), attributes.text("standard_name"), name)
                        .filter(word -> !word.isEmpty())
                        .findFirst()
                        .orElse(""));
        };
        return new Axis(name, role, unit, Optional.of(ListedNumbers.of(numbers)), attributes.descriptive("units"));
    }

    /** Numeric coordinates are doubles, which would round identifiers of 64 bits, such as those of H3's cells. */
    private static boolean fitsDoubles(Channel numbers) {
        return numbers.type().isFloating()
                || IntStream.range(0, numbers.length())
                        .allMatch(n -> Math.abs(numbers.type().toDouble(numbers.get(n))) < 0x1p53);
    }

    private static Labels spelled(Channel integers) {
        return new Labels(IntStream.range(0, integers.length())
                .mapToLong(integers::get)
                .mapToObj(bits -> integers.type() == Atom.UINT64 ? Long.toUnsignedString(bits) : Long.toString(bits))
                .toList());
    }

    /** Valid ranges are not applied: files often say -180 to 180 of longitudes that run to 360. */
    static Optional<Channel> numbers(Variable variable) {
        TiledArray cells = variable.cells();
        if (!(cells.cellType() instanceof Atom) || cells.domain().cells() > Coordinates.MOST_LISTED) {
            return Optional.empty();
        }
        TiledArray decoded = decoded(variable);
        // Chunk by chunk first, so that a length which only the header claims takes no memory.
        for (TileRef tile : decoded.tiles(decoded.domain())) {
            if (!isComplete(tile.load().channel(0))) {
                return Optional.empty();
            }
        }
        return Optional.of(Tiles.gather(decoded, decoded.domain()).channel(0));
    }

    /** The numbers of coordinates, unpacked and with holes. */
    static TiledArray decoded(Variable variable) {
        StoredNumbers stored = new StoredNumbers(variable);
        TiledArray cells = stored.cells();
        Dataset plain = new Dataset(cells, Metadata.plain(cells.domain().dimension(), cells.cellType()));
        return Masking.apply(plain, List.of(stored.coding()), DataFile.Reading.UNPACKED)
                .cells();
    }

    /** What was never written reads as netCDF's default fill value, about 1e37, or as the least {@code int64}. */
    private static boolean isComplete(Channel numbers) {
        return numbers.present() == null
                && IntStream.range(0, numbers.length())
                        .mapToDouble(n -> Math.abs(numbers.type().toDouble(numbers.get(n))))
                        .allMatch(size -> size != 0x1p63 && size != 0x1.ep122 && Double.isFinite(size));
    }

    static String unitOf(String name, Attributes attributes) {
        String unit = attributes.text("units");
        String lower = unit.toLowerCase(Locale.ROOT);
        String standard = attributes.text("standard_name");
        String meaning = lower.matches("(deg(rees?)?)?") ? (standard.isEmpty() ? name : standard) : "";
        if (EAST.matcher(lower).matches() || meaning.matches("(?i)lon(g|gitude)?")) {
            return standard.equals("grid_longitude") ? "degrees" : Axis.EAST;
        }
        if (NORTH.matcher(lower).matches() || meaning.matches("(?i)lat(itude)?")) {
            return standard.equals("grid_latitude") ? "degrees" : Axis.NORTH;
        }
        return unit;
    }

    private static Axis.Role roleOf(String word) {
        String lower = word.toLowerCase(Locale.ROOT);
        if (X.matcher(lower).matches()) {
            return Axis.Role.X;
        }
        return Y.matcher(lower).matches() ? Axis.Role.Y : Axis.Role.OTHER;
    }
}
