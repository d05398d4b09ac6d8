package io.tilefuse.spark.source;

import io.tilefuse.api.FileAccess;
import io.tilefuse.api.Request;
import io.tilefuse.engine.Administration;
import io.tilefuse.engine.Database;
import io.tilefuse.engine.Settings;
import io.tilefuse.engine.statement.DatabaseNeed;
import io.tilefuse.engine.view.ArrayView;
import io.tilefuse.engine.view.ArrayViews;
import io.tilefuse.spark.SparkCluster;
import io.tilefuse.storage.location.Location;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.SparkContext;

/** The databases that this driver reads. Each is opened once, and stays open until the process ends. */
final class DriverDatabases {
    private static final Map<Optional<Location>, ArrayViews> OPEN = new ConcurrentHashMap<>();

    private DriverDatabases() {}

    /** Without a database the query can only name files. It may read all that the driver can. */
    static ArrayView view(Optional<Location> location, String query) {
        if (location.isEmpty() && DatabaseNeed.of(query) == DatabaseNeed.CERTAIN) {
            throw new IllegalArgumentException(
                    "tilefuse needs the option db, unless the query reads only files: a jdbc:postgresql: URL, or a database's folder");
        }
        ArrayView view = OPEN.computeIfAbsent(
                        location,
                        first -> location.map(DriverDatabases::open)
                                .orElseGet(() -> Database.ofFiles(onSpark()))
                                .runner()
                                .newArrayViews())
                .open(Request.of(query).withReadOnly(true).withFileAccess(FileAccess.any()))
                .orElseThrow(
                        () -> new IllegalArgumentException(
                                "tilefuse needs a select that gives exactly one array. If it gives several, choose one with where."));
        if (view.encoding().isPresent()) {
            view.close();
            throw new IllegalArgumentException("tilefuse reads cells, so leave the encode out of the query.");
        }
        return view;
    }

    /** What a query must compute before its first cell runs on the application's executors too, if it is large. */
    private static Settings onSpark() {
        return Settings.defaults().withCluster(new SparkCluster(SparkContext::getOrCreate));
    }

    private static Database open(Location location) {
        if (!Administration.exists(location)) {
            throw new IllegalArgumentException("there is no Tilefuse database at " + location);
        }
        Settings settings = onSpark();
        return Database.open(
                location, location.folder().isPresent() ? settings.withClusterMinBytes(Long.MAX_VALUE) : settings);
    }
}
