package io.tilefuse.engine.describe;

import io.tilefuse.api.Description;
import io.tilefuse.api.FileAccess;
import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.engine.link.LinkedCube;
import io.tilefuse.formats.text.ScalarText;
import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.ingest.cube.OpenFiles;
import io.tilefuse.model.array.ArraySource;
import io.tilefuse.model.array.Overview;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Calendar;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.Labels;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.axes.Numbers;
import io.tilefuse.model.axes.Times;
import io.tilefuse.model.exchange.ArrayOutline;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import io.tilefuse.model.type.ArrayType;
import io.tilefuse.storage.contract.Snapshot;
import io.tilefuse.storage.contract.StoredArray;
import io.tilefuse.storage.contract.StoredCollection;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Describes collections and views. */
public final class Descriptions {
    private static final int MOST_LABELS = 1000;
    private static final String IN_FILES = "files";
    private static final String IN_VIEW = "view";

    private Descriptions() {}

    public static Description of(StoredCollection collection, int mostArrays) {
        ArrayType type = collection.type().arrayType();
        List<StoredArray> arrays = collection.arrays();
        return new Description(
                collection.name(),
                collection.type().name(),
                type.cellType().toString(),
                type.axisNames(),
                type.cellType() instanceof StructType struct ? struct.names() : List.of(),
                arrays.size(),
                arrays.subList(0, Math.min(mostArrays, arrays.size())).stream()
                        .map(array -> of(array, type))
                        .toList(),
                "");
    }

    /** Every collection with its first array, and every view with its query, by name. */
    public static List<Description> ofAll(Snapshot snapshot) {
        return Stream.concat(
                        snapshot.collectionNames().stream().map(name -> of(snapshot.collection(name), 1)),
                        snapshot.views().entrySet().stream()
                                .map(view -> ofView(view.getKey(), view.getValue(), 0, List.of())))
                .sorted(Comparator.comparing(Description::name))
                .toList();
    }

    /** A view that has so many arrays, of which these are the first. */
    public static Description ofView(String name, String query, int count, List<ArrayOutline> arrays) {
        Optional<ArrayOutline> first = arrays.stream().findFirst();
        return new Description(
                name,
                "",
                first.map(array -> array.cellType().toString()).orElse(""),
                first.map(array ->
                                array.metadata().axes().stream().map(Axis::name).toList())
                        .orElse(List.of()),
                first.map(ArrayOutline::cellType).orElse(null) instanceof StructType struct
                        ? struct.names()
                        : List.of(),
                count,
                arrays.stream().map(Descriptions::ofComputed).toList(),
                query);
    }

    private static Description.Array ofComputed(ArrayOutline array) {
        Metadata metadata = array.metadata();
        return new Description.Array(
                0,
                array.domain().toString(),
                axes(array.domain(), metadata),
                bands(array.cellType(), metadata),
                metadata.crs().map(ReferenceSystems::describe).orElse(""),
                array.mayBeMissing(),
                IN_VIEW,
                List.of(),
                0,
                0,
                List.of(),
                spell(metadata.attributes()),
                0);
    }

    private static List<Description.Band> bands(CellType cells, Metadata metadata) {
        return IntStream.range(0, cells.bands().size())
                .mapToObj(n -> new Description.Band(
                        cells instanceof StructType struct
                                ? struct.fields().get(n).name()
                                : metadata.bands().get(n).name(),
                        cells.bands().get(n).toString(),
                        spell(metadata.bands().get(n).attributes())))
                .toList();
    }

    private static Description.Array of(StoredArray array, ArrayType type) {
        Metadata metadata = array.metadata().orElseGet(() -> Metadata.plain(type.axisNames(), array.cellType()));
        if (array.linkedFiles().isEmpty()) {
            String tiling = array.layout().tiling().getClass().getSimpleName().toLowerCase(Locale.ROOT);
            return of(array, array.oid(), metadata, tiling, 0);
        }
        long files = array.linkedFiles().get().summary().files();
        return of(LinkedCube.of("", array, FileAccess.none(), new OpenFiles()), array.oid(), metadata, IN_FILES, files);
    }

    static Description.Array ofFiles(ArraySource cube, long files) {
        return of(cube, 0, cube.metadata().orElseThrow(), IN_FILES, files);
    }

    private static Description.Array of(ArraySource array, long oid, Metadata metadata, String tiling, long files) {
        return new Description.Array(
                oid,
                array.domain().toString(),
                axes(array.domain(), metadata),
                bands(array.cellType(), metadata),
                metadata.crs().map(ReferenceSystems::describe).orElse(""),
                array.hasHoles(),
                tiling,
                IntStream.range(0, array.domain().dimension())
                        .mapToObj(axis -> Math.min(
                                array.grid().unit().extent(axis), array.domain().extent(axis)))
                        .toList(),
                array.tileCount(),
                array.cellBytes(),
                IntStream.range(0, Overview.allOf(array).size())
                        .mapToObj(Overview::step)
                        .toList(),
                spell(metadata.attributes()),
                files);
    }

    public static List<Description.Axis> axes(Domain domain, Metadata metadata) {
        return IntStream.range(0, domain.dimension())
                .mapToObj(n -> of(metadata.axes().get(n), domain.interval(n)))
                .toList();
    }

    private static Description.Axis of(Axis placed, Interval indices) {
        Axis axis = placed.withoutMesh();
        Optional<Coordinates> coordinates = axis.coordinates();
        return new Description.Axis(
                axis.name(),
                indices.lo(),
                indices.hi(),
                axis.role() == Axis.Role.OTHER ? "" : axis.role().name().toLowerCase(Locale.ROOT),
                placed.meshLines().isPresent()
                        ? "curvilinear"
                        : coordinates
                                .map(all ->
                                        all instanceof Numbers ? "numbers" : all instanceof Times ? "times" : "labels")
                                .orElse(""),
                coordinates.map(all -> all.spell(0)).orElse(""),
                coordinates.map(all -> all.spell(all.size() - 1)).orElse(""),
                axis.times()
                        .map(Descriptions::stepOf)
                        .or(() -> axis.numbers().map(Descriptions::stepOf))
                        .orElse(""),
                axis.unit(),
                axis.times().map(times -> times.calendar().toString()).orElse(""),
                coordinates.orElse(null) instanceof Labels labels
                        ? labels.texts().stream().limit(MOST_LABELS).toList()
                        : List.of());
    }

    private static String stepOf(Numbers numbers) {
        return numbers.spacing().stream()
                .mapToObj(step -> new BigDecimal(step, new MathContext(numbers.type() == Atom.FLOAT ? 6 : 12))
                        .stripTrailingZeros()
                        .toPlainString())
                .findFirst()
                .orElse("");
    }

    private static String stepOf(Times times) {
        long micros = evenStep(times.size(), times::get);
        long months = micros == 0 || Math.abs(micros) >= 28 * Calendar.DAY
                ? evenStep(
                        times.size(),
                        n -> times.dateTime(n).year() * 12L + times.dateTime(n).month())
                : 0;
        if (months != 0 && (micros == 0 || times.size() > 2)) {
            return months % 12 == 0 ? counted(months / 12, "year") : counted(months, "month");
        }
        if (micros == 0 || micros % Calendar.SECOND != 0) {
            return "";
        }
        if (micros % Calendar.HOUR != 0) {
            return counted(micros / Calendar.SECOND, "second");
        }
        return micros % Calendar.DAY == 0
                ? counted(micros / Calendar.DAY, "day")
                : counted(micros / Calendar.HOUR, "hour");
    }

    /** Zero unless there is one. */
    private static long evenStep(long size, LongUnaryOperator values) {
        long step = size < 2 ? 0 : values.applyAsLong(1) - values.applyAsLong(0);
        return LongStream.range(2, size).allMatch(n -> values.applyAsLong(n) - values.applyAsLong(n - 1) == step)
                ? step
                : 0;
    }

    private static String counted(long count, String unit) {
        return count + " " + unit + (Math.abs(count) == 1 ? "" : "s");
    }

    private static Map<String, String> spell(Map<String, Attribute> attributes) {
        Map<String, String> texts = new LinkedHashMap<>();
        attributes.forEach((name, value) -> texts.put(name, ScalarText.of(value)));
        return Collections.unmodifiableMap(texts);
    }
}
