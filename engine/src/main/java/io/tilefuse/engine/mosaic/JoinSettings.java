package io.tilefuse.engine.mosaic;

import io.tilefuse.api.CubeOptions;
import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.MosaicOptions;
import io.tilefuse.binder.warp.Resampling;
import io.tilefuse.binder.warp.UprightGrid;
import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.ingest.ImportedPaths;
import io.tilefuse.ingest.join.TargetGrid;
import io.tilefuse.storage.contract.StoredArray;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The options of one import or query, completed by those that its array remembers from earlier imports. The keys under
 * which they are remembered are part of the database's format.
 */
public final class JoinSettings {
    private static final String PATTERN = "pattern";
    private static final String VARIABLES = "variables";
    private static final String RAW = "raw";
    private static final String FIRST_PATH = "first path";
    private static final String LAST_PATH = "last path";

    /** Exactly as it was chosen. One that is worked out again would break ties between cells in other ways. */
    private static final String CORNER = "corner";

    private final Map<String, String> remembered;
    private final boolean isFirst;
    private final MosaicOptions before;
    private final CubeOptions options;
    private final TargetGrid grid;

    /** @param array the one that the files are to join, if any */
    public JoinSettings(CubeOptions given, Optional<StoredArray> array, GridModels models) {
        remembered = array.map(StoredArray::importOptions).orElse(Map.of());
        isFirst = array.isEmpty();
        before = MosaicOptions.parse(this::recall);
        MosaicOptions mosaic = completed(given.mosaic());
        options = new CubeOptions(given.paths(), given.pattern(), given.variables(), given.raw() || wasRaw(), mosaic);
        Optional<MapFrame> own = array.flatMap(StoredArray::metadata).flatMap(MapFrame::of);
        Resampling method = mosaic.method().map(Resampling::parse).orElse(Resampling.NEAREST);
        if (mosaic.like().isPresent()) {
            // The array has the map of its model, which may be gone by now.
            grid = new ModelGrid(
                    given.mosaic().like().map(models::named).or(() -> own).orElseThrow(), method);
        } else if (!mosaic.step().isEmpty()) {
            UprightGrid.Sides sides = new UprightGrid.Sides(
                    mosaic.step().get(0), mosaic.step().get(mosaic.step().size() - 1));
            grid = new SteppedGrid(mosaic.crs().map(ReferenceSystems::parse), sides, method, own, cornerFor(mosaic));
        } else {
            grid = TargetGrid.NONE;
        }
    }

    private Optional<String> recall(String option) {
        return Optional.ofNullable(remembered.get(option));
    }

    /** A grid that is named in one way takes the place of one that was named in the other. */
    private MosaicOptions completed(MosaicOptions given) {
        boolean stepped = given.crs().isPresent() || !given.step().isEmpty();
        if (given.like().isPresent() && stepped) {
            throw ErrorCode.BAD_IMPORT.error("--like names a whole grid, so it goes with no --crs or --step");
        }
        Map<String, String> texts = before.texts();
        texts.keySet()
                .removeAll(
                        given.like().isPresent()
                                ? Set.of(MosaicOptions.CRS, MosaicOptions.STEP)
                                : stepped ? Set.of(MosaicOptions.LIKE) : Set.of());
        texts.putAll(given.texts());
        MosaicOptions all = MosaicOptions.parse(name -> Optional.ofNullable(texts.get(name)));
        if (!all.namesGrid() && (all.crs().isPresent() || all.method().isPresent())) {
            throw all.crs().isPresent()
                    ? ErrorCode.BAD_IMPORT
                            .error("--crs needs the size of a cell")
                            .advise("Give --step, in the units of the CRS.")
                    : ErrorCode.BAD_IMPORT
                            .error("--method needs a grid")
                            .advise("Name one with --like, or with --crs and --step.");
        }
        return all;
    }

    private Optional<SteppedGrid.LatticeCorner> cornerFor(MosaicOptions mosaic) {
        return recall(CORNER)
                .filter(text -> mosaic.crs().equals(before.crs()))
                .map(text -> text.split(","))
                .map(both -> new SteppedGrid.LatticeCorner(Double.parseDouble(both[0]), Double.parseDouble(both[1])));
    }

    /** With the remembered options, but for the {@link #earlierPattern} and the {@link #earlierVariables}. */
    public CubeOptions options() {
        return options;
    }

    public TargetGrid grid() {
        return grid;
    }

    public Optional<String> earlierPattern() {
        return recall(PATTERN);
    }

    public List<String> earlierVariables() {
        return recall(VARIABLES).map(all -> List.of(all.split("\0", -1))).orElse(List.of());
    }

    public Optional<ImportedPaths> earlierPaths() {
        return recall(FIRST_PATH).flatMap(first -> recall(LAST_PATH).map(last -> new ImportedPaths(first, last)));
    }

    public boolean wasRaw() {
        return remembered.containsKey(RAW);
    }

    /** Whether the files of earlier imports would be joined as they were. A model that is named again may have changed. */
    public boolean keepsMosaic(MosaicOptions given) {
        return options.mosaic().equals(before) && given.like().isEmpty();
    }

    /** What the array is to remember, once its files have been joined with these options. */
    public Map<String, String> toRemember(CubeOptions used, Optional<ImportedPaths> paths) {
        Map<String, String> texts = used.mosaic().texts();
        // The model's URL may hold credentials.
        texts.replace(MosaicOptions.LIKE, "");
        used.pattern().or(this::earlierPattern).ifPresent(pattern -> texts.put(PATTERN, pattern));
        Stream.of(earlierVariables(), used.variables())
                .filter(names -> !names.isEmpty())
                .findFirst()
                .ifPresent(names -> texts.put(VARIABLES, String.join("\0", names)));
        paths.ifPresent(known -> texts.putAll(Map.of(FIRST_PATH, known.first(), LAST_PATH, known.last())));
        // Only the first import decides whether an array holds packed values. Nothing could switch it off again.
        if (isFirst ? used.raw() : wasRaw()) {
            texts.put(RAW, "on");
        }
        if (grid instanceof SteppedGrid stepped) {
            stepped.corner().ifPresent(corner -> texts.put(CORNER, corner.x() + "," + corner.y()));
        }
        return texts;
    }
}
