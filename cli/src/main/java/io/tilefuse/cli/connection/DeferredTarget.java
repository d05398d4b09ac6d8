package io.tilefuse.cli.connection;

import io.tilefuse.api.Control;
import io.tilefuse.api.CubeOptions;
import io.tilefuse.api.Description;
import io.tilefuse.api.FileDescription;
import io.tilefuse.api.Import;
import io.tilefuse.api.ImportReport;
import io.tilefuse.api.Request;
import io.tilefuse.api.Result;
import io.tilefuse.api.Session;
import io.tilefuse.cli.terminal.Failure;
import io.tilefuse.engine.Administration;
import io.tilefuse.engine.Database;
import io.tilefuse.engine.Settings;
import io.tilefuse.engine.statement.DatabaseNeed;
import io.tilefuse.storage.location.Location;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A database that is opened when it is first needed. Queries over files alone run in this process without it, so they
 * create none, wait for no lock, and reach URLs with this command's credentials. For one thread at a time.
 */
final class DeferredTarget implements TargetDatabase {
    private final Location location;
    private final Settings settings;
    private final SparkOptions spark;
    private @Nullable TargetDatabase opened;
    private @Nullable Database files;

    DeferredTarget(Location location, Settings settings, SparkOptions spark) {
        this.settings = settings;
        this.location = location;
        this.spark = spark;
    }

    private TargetDatabase database() {
        if (opened == null) {
            closeFiles(); // each would count the memory as its own
            Settings chosen =
                    spark.isAsked() && mayNameFiles() ? spark.applyTo(settings) : spark.applyTo(settings, location);
            opened = TargetDatabase.at(location, chosen);
        }
        return opened;
    }

    /** Executors can read the files of a link or a view, though they cannot read the folder that names them. */
    private boolean mayNameFiles() {
        if (location.folder().isEmpty() || !exists()) {
            return false;
        }
        try (TargetDatabase target = TargetDatabase.at(location)) {
            return target instanceof Embedded
                    && target.collections().stream()
                            .anyMatch(each -> !each.query().isEmpty()
                                    || each.arrays().stream().anyMatch(array -> array.files() > 0));
        }
    }

    private Database files() {
        if (files == null) {
            files = Database.ofFiles(spark.applyTo(settings));
        }
        return files;
    }

    private boolean exists() {
        return opened != null || Administration.exists(location);
    }

    /** Whether a statement runs without the database. One that this process has open serves files as well. */
    private boolean runsWithout(Request request) {
        return !(opened instanceof Embedded)
                && switch (DatabaseNeed.of(request.text())) {
                    case NONE -> true;
                    case TYPES -> !exists();
                    case CERTAIN -> false;
                };
    }

    @Override
    public boolean openFor(Request request) {
        if (runsWithout(request)) {
            return false;
        }
        database();
        return true;
    }

    @Override
    public String place() {
        return opened == null ? location.toString() : opened.place();
    }

    @Override
    public Session session() {
        return new Session() {
            private @Nullable Session stored;

            @Override
            public Result execute(Request request) {
                // A server would take a transaction for idle while its owner's queries ran elsewhere.
                if (!inTransaction() && runsWithout(request)) {
                    return files().execute(request);
                }
                if (stored == null) {
                    stored = database().session();
                }
                return stored.execute(request);
            }

            @Override
            public boolean inTransaction() {
                return stored != null && stored.inTransaction();
            }

            @Override
            public void close() {
                if (stored != null) {
                    stored.close();
                }
            }
        };
    }

    @Override
    public List<Description> collections() {
        return exists() ? database().collections() : List.of();
    }

    @Override
    public Description describe(String collection) {
        if (!exists()) {
            throw new Failure("there is no database in " + location + ", and no file " + collection
                    + ". Name the database with --db.");
        }
        return database().describe(collection);
    }

    @Override
    public List<FileDescription> describe(CubeOptions options) {
        if (options.mosaic().like().isPresent() && exists()) {
            return database().describe(options);
        }
        return (opened instanceof Embedded ? opened : new Embedded(files(), location)).describe(options);
    }

    @Override
    public ImportReport importFiles(Import request, Control control) {
        return database().importFiles(request, control);
    }

    private void closeFiles() {
        if (files != null) {
            files.close();
            files = null;
        }
    }

    @Override
    public void close() {
        closeFiles();
        if (opened != null) {
            opened.close();
        }
    }
}
