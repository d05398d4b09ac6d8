package io.tilefuse.ingest.cube;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.Overlap;
import io.tilefuse.api.RasqlException;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.space.Domain;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Files in the order in which they count where they overlap. A file's <em>rank</em> is its place in that order. */
public final class FileLayers {
    private final List<PlacedFile> files;
    private final Overlap rule;
    private final Metadata metadata;
    private final Domain domain;

    /** The metadata and the domain are those of the array that the files are placed in, for messages. */
    public FileLayers(Collection<PlacedFile> files, Overlap rule, Metadata metadata, Domain domain) {
        Comparator<Map.Entry<String, PlacedFile>> byPath = Map.Entry.comparingByKey();
        this.files = files.stream()
                .map(file -> Map.entry(file.file().path() + '\0' + file.file().sortKey(), file))
                .sorted(rule == Overlap.LAST ? byPath.reversed() : byPath)
                .map(Map.Entry::getValue)
                .toList();
        this.rule = rule;
        this.metadata = metadata;
        this.domain = domain;
    }

    /** By rank. */
    public List<PlacedFile> files() {
        return files;
    }

    boolean mustAgree() {
        return rule == Overlap.ERROR;
    }

    /** The error for two files that differ in a cell. */
    RasqlException clash(int one, int other, long[] cell) {
        StringJoiner place = new StringJoiner(", ");
        for (int n = 0; n < cell.length; n++) {
            Axis axis = metadata.axes().get(n);
            long offset = cell[n] - domain.lo(n);
            place.add((axis.name().isEmpty() ? "index" : axis.name()) + " "
                    + axis.coordinates().map(all -> all.spell(offset)).orElse(Long.toString(cell[n])));
        }
        return ErrorCode.BAD_IMPORT
                .error(
                        "%s and %s have different cells at %s",
                        files.get(Math.min(one, other)).file(),
                        files.get(Math.max(one, other)).file(),
                        place)
                .advise(
                        "Say which wins, by name, with --overlap first or --overlap last, or in files(...) with overlap(first) or overlap(last). To keep both, tell them apart with --pattern, as in"
                                + " 'ndvi_{time:yyyyMMdd}.tif' or 'scene_{band}.tif'.");
    }
}
