package io.tilefuse.storage.catalog;

import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.Layout;
import io.tilefuse.storage.entry.LeafFormat;
import io.tilefuse.storage.entry.TreeEntry;
import io.tilefuse.storage.entry.TreeRoot;
import io.tilefuse.storage.record.RecordReader;
import io.tilefuse.storage.record.RecordWriter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * One version of an array. A collection is a tree of these along one axis, the OID, and so in order of insertion.
 *
 * @param tiles the root of the tile index
 * @param cellBytes the size of the cells that are not holes
 * @param metadata the root of its tree, which is empty if the array has none
 * @param link the files that hold the cells, if the array has those in place of tiles
 * @param importOptions those that its files were joined with, for the next import. Storage does not read them
 */
public record ArrayEntry(
        long oid,
        Domain domain,
        Layout layout,
        Grid grid,
        TreeRoot tiles,
        long cellBytes,
        TreeRoot metadata,
        Optional<OverviewEntry> overview,
        Optional<LinkEntry> link,
        Map<String, String> importOptions)
        implements TreeEntry {
    // Which of the optional parts follow. Format 1 has only overviews.
    private static final int HAS_OVERVIEW = 1;
    private static final int HAS_LINK = 2;
    private static final int HAS_IMPORT_OPTIONS = 4;

    public static final LeafFormat<ArrayEntry> FORMAT = new LeafFormat<>() {
        @Override
        public void write(RecordWriter out, ArrayEntry array) {
            out.number(array.oid).domain(array.domain);
            LayoutFormat.write(out, array.layout);
            out.domain(array.grid.unit())
                    .number(array.tiles.page())
                    .number(array.tiles.size())
                    .number(array.cellBytes)
                    .number(array.metadata.page())
                    .number(array.metadata.size())
                    .number((array.overview.isPresent() ? HAS_OVERVIEW : 0)
                            | (array.link.isPresent() ? HAS_LINK : 0)
                            | (array.importOptions.isEmpty() ? 0 : HAS_IMPORT_OPTIONS));
            array.overview.ifPresent(overview -> overview.write(out));
            array.link.ifPresent(link -> link.write(out));
            if (!array.importOptions.isEmpty()) {
                out.list(
                        List.copyOf(new TreeMap<>(array.importOptions).entrySet()),
                        option -> out.text(option.getKey()).text(option.getValue()));
            }
        }

        @Override
        public ArrayEntry read(RecordReader in) {
            long oid = in.number();
            Domain domain = in.domain();
            Layout layout = LayoutFormat.read(in);
            Grid grid = new Grid(in.domain());
            TreeRoot tiles = new TreeRoot(in.number(), in.number());
            long cellBytes = in.number();
            TreeRoot metadata = new TreeRoot(in.number(), in.number());
            int parts = in.count();
            return new ArrayEntry(
                    oid,
                    domain,
                    layout,
                    grid,
                    tiles,
                    cellBytes,
                    metadata,
                    (parts & HAS_OVERVIEW) != 0 ? Optional.of(OverviewEntry.read(in)) : Optional.empty(),
                    (parts & HAS_LINK) != 0 ? Optional.of(LinkEntry.read(in)) : Optional.empty(),
                    (parts & HAS_IMPORT_OPTIONS) != 0
                            ? in.list(() -> Map.entry(in.text(), in.text())).stream()
                                    .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue))
                            : Map.of());
        }
    };

    public static ArrayEntry empty(long oid, Domain domain, Layout layout, Grid grid) {
        return new ArrayEntry(
                oid,
                domain,
                layout,
                grid,
                TreeRoot.EMPTY,
                0,
                TreeRoot.EMPTY,
                Optional.empty(),
                Optional.empty(),
                Map.of());
    }

    /** The place of an array in its collection's tree. */
    public static Domain key(long oid) {
        return Domain.of(new long[] {oid}, new long[] {oid});
    }

    @Override
    public Domain box() {
        return key(oid);
    }

    /** The same cells under another OID, which the overviews share. */
    public ArrayEntry withOid(long other) {
        Optional<OverviewEntry> renamed =
                overview.map(old -> new OverviewEntry(old.lattice(), old.cells().withOid(other)));
        return new ArrayEntry(other, domain, layout, grid, tiles, cellBytes, metadata, renamed, link, importOptions);
    }

    public ArrayEntry over(Domain grown, Grid newGrid) {
        return new ArrayEntry(oid, grown, layout, newGrid, tiles, cellBytes, metadata, overview, link, importOptions);
    }

    public ArrayEntry withTiles(TreeRoot root, long bytes) {
        return new ArrayEntry(oid, domain, layout, grid, root, bytes, metadata, overview, link, importOptions);
    }

    public ArrayEntry withMetadata(TreeRoot root) {
        return new ArrayEntry(oid, domain, layout, grid, tiles, cellBytes, root, overview, link, importOptions);
    }

    public ArrayEntry withOverview(Optional<OverviewEntry> other) {
        return new ArrayEntry(oid, domain, layout, grid, tiles, cellBytes, metadata, other, link, importOptions);
    }

    public ArrayEntry withLink(LinkEntry files) {
        return new ArrayEntry(
                oid, domain, layout, grid, tiles, cellBytes, metadata, overview, Optional.of(files), importOptions);
    }

    public ArrayEntry withImportOptions(Map<String, String> options) {
        return new ArrayEntry(
                oid, domain, layout, grid, tiles, cellBytes, metadata, overview, link, Map.copyOf(options));
    }
}
