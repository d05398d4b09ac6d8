package io.tilefuse.ingest.join;

import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.axes.Band;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.TileRef;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What an import's report says about values that may not be what their user expects. */
public final class ValueNotes {
    private ValueNotes() {}

    /** Tells of files that are packed otherwise than the array. */
    public static List<String> ofPacking(CubePlan cube) {
        List<Atom> channels = cube.cellType().channels();
        List<Band> bands = cube.metadata().bands();
        boolean packed = bands.stream().anyMatch(band -> !band.packing().isEmpty());
        return Stream.concat(
                        note(
                                cube,
                                "Files of integers have no scale or offset, and were taken as they are among reals",
                                placement -> !placement
                                                .source()
                                                .cellType()
                                                .channels()
                                                .get(0)
                                                .isFloating()
                                        && channels.get(placement.firstChannel())
                                                .isFloating()),
                        note(
                                cube,
                                "Files stay packed, each in its own way, so their numbers cannot be compared",
                                placement -> !packed
                                        && placement.source().metadata().bands().stream()
                                                .anyMatch(
                                                        band -> !band.packing().isEmpty())))
                .toList();
    }

    private static Stream<String> note(CubePlan cube, String kind, Predicate<VariablePlacement> test) {
        List<SourceFile> files = cube.placements().stream()
                .filter(test)
                .map(placement -> placement.source().file())
                .distinct()
                .toList();
        return files.stream().limit(1).map(first -> "%s: %d, such as %s.".formatted(kind, files.size(), first));
    }

    /** Tells of the bands that have no cell in a region that was just written. Only the index is read. */
    public static Optional<String> ofEmptyBands(TiledArray array, Domain region) {
        List<TileRef> tiles = array.tiles(region);
        List<CellType> bands = array.cellType().bands();
        List<Integer> empty = IntStream.range(0, bands.size())
                .filter(band -> {
                    int channel = bands.subList(0, band).stream()
                            .mapToInt(earlier -> earlier.channels().size())
                            .sum();
                    return tiles.stream()
                            .map(TileRef::summaries)
                            .allMatch(
                                    each -> !each.isEmpty() && each.get(channel).count() == 0);
                })
                .boxed()
                .toList();
        String where = array.cellType() instanceof StructType struct && empty.size() < bands.size()
                ? empty.stream().map(struct.names()::get).collect(Collectors.joining(", ", " of ", ""))
                : "";
        return empty.isEmpty()
                ? Optional.empty()
                : Optional.of("Every cell" + where
                        + " that was imported is missing. Check the files' nodata, mask and valid range.");
    }
}
