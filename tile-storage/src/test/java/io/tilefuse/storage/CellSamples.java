package io.tilefuse.storage;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Layout;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import io.tilefuse.model.tile.Tiling;
import io.tilefuse.storage.contract.ArrayWriter;
import io.tilefuse.storage.contract.Change;
import io.tilefuse.storage.contract.Snapshot;
import io.tilefuse.storage.contract.StoredArray;
import io.tilefuse.storage.jdbc.Sql;
import io.tilefuse.storage.location.Location;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes, writes and reads arrays cell by cell. */
final class CellSamples {
    /** A cell's bits in one channel, or null for a hole. */
    interface Content {
        @Nullable
        Long at(List<Long> point, int channel);
    }

    private CellSamples() {}

    static Store open(Path folder, long cacheBytes) {
        return Store.open(Location.of(folder), cacheBytes, Duration.ZERO);
    }

    static Layout layout(Tiling tiling) {
        return new Layout(tiling, "rpt_index", Layout.Compression.DEFAULT);
    }

    static Layout regular(String tile) {
        return layout(new Tiling.Regular(Domain.parse(tile), Tiling.DEFAULT_SIZE));
    }

    static void commit(Store store, Consumer<Change> steps) {
        try (Change change = store.change()) {
            steps.accept(change);
            change.commit();
        }
    }

    static StoredArray first(Snapshot snapshot, String collection) {
        return snapshot.collection(collection).arrays().get(0);
    }

    /** The points of a box in cell order. */
    static List<List<Long>> points(Domain box) {
        List<List<Long>> points = new ArrayList<>();
        for (long n = 0; n < box.cells(); n++) {
            Long[] point = new Long[box.dimension()];
            long rest = n;
            for (int axis = point.length - 1; axis >= 0; axis--) {
                point[axis] = box.lo(axis) + rest % box.extent(axis);
                rest /= box.extent(axis);
            }
            points.add(List.of(point));
        }
        return points;
    }

    static void write(ArrayWriter writer, Content content) {
        List<Atom> types = writer.before().cellType().channels();
        writer.boxes().forEach(box -> writer.put(box, tile(types, box, content)));
        writer.finish();
    }

    static Tile tile(List<Atom> types, Domain box, Content content) {
        List<List<Long>> points = points(box);
        List<Channel> channels = new ArrayList<>();
        for (int n = 0; n < types.size(); n++) {
            Channel values = Channel.allocate(types.get(n), points.size());
            byte[] present = new byte[points.size()];
            for (int cell = 0; cell < present.length; cell++) {
                Long bits = content.at(points.get(cell), n);
                if (bits != null) {
                    values.set(cell, bits);
                    present[cell] = 1;
                }
            }
            channels.add(new Channel(types.get(n), values.values(), present));
        }
        return new Tile(box, channels);
    }

    /** The cells of one channel in the tiles that meet a region, without holes. Fails if two tiles overlap. */
    static Map<List<Long>, Long> read(TiledArray array, Domain region, int channel) {
        Map<List<Long>, Long> cells = new HashMap<>();
        Set<List<Long>> covered = new HashSet<>();
        for (TileRef tile : array.tiles(region)) {
            Channel values = tile.load().channel(channel);
            List<List<Long>> points = points(tile.box());
            for (int cell = 0; cell < points.size(); cell++) {
                if (!covered.add(points.get(cell))) {
                    throw new AssertionError("two tiles hold " + points.get(cell));
                }
                if (values.present() == null || values.present()[cell] == 1) {
                    cells.put(points.get(cell), values.get(cell));
                }
            }
        }
        return cells;
    }

    static Map<List<Long>, Long> read(TiledArray array) {
        return read(array, array.domain(), 0);
    }

    static boolean contains(Domain box, List<Long> point) {
        return IntStream.range(0, point.size())
                .allMatch(axis -> box.lo(axis) <= point.get(axis) && point.get(axis) <= box.hi(axis));
    }

    /** Runs SQL in the catalog's database, past the store. */
    static void execute(Store store, String statement) {
        store.database().stores().catalog().write("run a test's SQL", sql -> Sql.update(sql, statement));
        store.database().sync();
    }

    static long rows(Store store, String table) {
        return store.database()
                .stores()
                .catalog()
                .read(() -> "count rows", sql -> Sql.numbers(sql, "SELECT COUNT(*) FROM " + table))
                .get(0);
    }

    /** A second way into a store in PostgreSQL. */
    static Connection backDoor(Location location) throws SQLException {
        return DriverManager.getConnection(location.url().orElseThrow());
    }

    static long rows(Location location, String table) throws SQLException {
        try (Connection connection = backDoor(location);
                ResultSet count = connection.createStatement().executeQuery("SELECT COUNT(*) FROM " + table)) {
            count.next();
            return count.getLong(1);
        }
    }
}
