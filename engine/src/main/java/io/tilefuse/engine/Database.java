package io.tilefuse.engine;

import io.tilefuse.api.CheckReport;
import io.tilefuse.api.Control;
import io.tilefuse.api.Description;
import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.Import;
import io.tilefuse.api.ImportReport;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.Request;
import io.tilefuse.api.Result;
import io.tilefuse.api.Session;
import io.tilefuse.api.support.Internal;
import io.tilefuse.api.support.PublicApi;
import io.tilefuse.engine.describe.Descriptions;
import io.tilefuse.engine.session.NoDatabase;
import io.tilefuse.engine.statement.ProductVersion;
import io.tilefuse.storage.Store;
import io.tilefuse.storage.contract.Snapshot;
import io.tilefuse.storage.location.Location;
import io.tilefuse.storage.snapshot.EmptySnapshot;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * A database in a folder or in PostgreSQL, run inside this process. Any number of threads may use it at once.
 *
 * <pre>{@code
 * try (Database database = Database.open(Path.of("scenes"));
 *         Result result = database.execute("select avg_cells(s.nir) from scenes as s")) {
 *     result.forEach(element -> System.out.println(element.doubleValue()));
 * }
 * }</pre>
 */
@PublicApi
public final class Database implements AutoCloseable {
    static final Duration LOCK_WAIT = Duration.ofSeconds(30);

    private static final int MOST_DESCRIBED = 100;

    private final Optional<Store> store;
    private final Runner runner;

    private Database(Optional<Store> store, Settings settings) {
        this.store = store;
        this.runner = new Runner(store, settings);
    }

    /** Opens the database in a folder, or creates it. If another process has it, this waits up to 30 seconds. */
    public static Database open(Path folder) {
        return open(folder, Settings.defaults());
    }

    /** The same, with other settings than the defaults. */
    public static Database open(Path folder, Settings settings) {
        return open(Location.of(folder), settings);
    }

    /** Opens or creates a database by a {@code jdbc:postgresql:} URL or by a folder's path, as {@code --db} does. */
    public static Database open(String location, Settings settings) {
        return open(Location.parse(location), settings);
    }

    /** Opens a database, or creates it. Any number of processes may have one in PostgreSQL open. */
    @Internal
    public static Database open(Location location, Settings settings) {
        return new Database(Optional.of(Store.open(location, settings.cacheBytes(), LOCK_WAIT)), settings);
    }

    /**
     * Queries files in place, with no folder and no collections. Nothing can be stored. A statement may read any file
     * and URL that this process can, unless {@link Request#withFileAccess} says otherwise.
     */
    public static Database ofFiles() {
        return ofFiles(Settings.defaults());
    }

    /** The same, with other settings than the defaults. */
    public static Database ofFiles(Settings settings) {
        return new Database(Optional.empty(), settings);
    }

    /** The version of Tilefuse. */
    public static String version() {
        return ProductVersion.TILEFUSE;
    }

    /** Runs a statement with the arguments that {@link Request#of} takes. */
    public Result execute(String statement, Object... arguments) {
        return execute(Request.of(statement, arguments));
    }

    /**
     * Runs a statement. One that writes has done so, durably, when this returns; one that fails has changed nothing.
     *
     * @throws RasqlException if the statement or its data are wrong
     */
    public Result execute(Request request) {
        return runner.execute(request);
    }

    /**
     * Makes files into an array, or joins them to the one that the collection has. It happens durably, or not at all.
     *
     * @throws RasqlException if a file is damaged or does not fit the others
     */
    public ImportReport importFiles(Import files) {
        return runner.importFiles(files, UnaryOperator.identity());
    }

    /** The same, while another thread may follow and stop it. */
    public ImportReport importFiles(Import files, Control control) {
        return runner.importFiles(files, request -> request.withControl(control));
    }

    /** Every collection with its first array, and every view with its query, by name. */
    public List<Description> collections() {
        runner.requireOpen();
        try (Snapshot snapshot = snapshot()) {
            return Descriptions.ofAll(snapshot);
        }
    }

    /** A collection or a view, with its first hundred arrays. A view may read what a statement may by default. */
    public Description describe(String collection) {
        return describe(collection, Request.of("describe " + collection));
    }

    /** The same, where the request says what a view may read, and what to list that work as. */
    public Description describe(String collection, Request request) {
        runner.requireOpen();
        try (Snapshot snapshot = snapshot()) {
            if (snapshot.view(collection).isEmpty()) {
                return Descriptions.of(snapshot.collection(collection), MOST_DESCRIBED);
            }
        }
        return runner.describeView(request, collection, MOST_DESCRIBED);
    }

    /** A line of statements that can be grouped into transactions. It costs nothing while none is open. */
    public Session session() {
        return runner.session();
    }

    /** Writes the latest version as a backup, in bounded memory, and leaves the stream open. Statements go on meanwhile. */
    public void backup(OutputStream out, Control control) throws IOException {
        runner.requireOpen();
        store().backup(out, () -> obey(control));
    }

    /** Fills this database, which must be empty, from a backup. If that is damaged or cut off, the database stays empty. */
    public void restore(InputStream backup) {
        runner.requireOpen();
        store().restore(backup);
    }

    /** Reads every tile and index page from the disk, and reports what is damaged. Statements go on meanwhile. */
    public CheckReport check(Control control) {
        runner.requireOpen();
        return store().check(() -> obey(control));
    }

    private Snapshot snapshot() {
        return store.map(Store::snapshot).orElseGet(EmptySnapshot::new);
    }

    private Store store() {
        return store.orElseThrow(NoDatabase::error);
    }

    private static void obey(Control control) {
        if (control.isCancelled()) {
            throw ErrorCode.CANCELLED.error("the request was cancelled");
        }
    }

    /** Gives a database's free space back to the file system. It must not be open, and needs room for a copy. */
    public static void compact(Path folder) {
        Administration.compact(Location.of(folder));
    }

    @Internal
    public Runner runner() {
        return runner;
    }

    /** False if there are only {@linkplain #ofFiles files} to query. */
    @Internal
    public boolean hasStore() {
        return store.isPresent();
    }

    @Internal
    public Administration administration() {
        return new Administration(store());
    }

    /**
     * Cancels the statements that are still open, and lets go of the database. Using it afterwards throws an
     * {@link IllegalStateException}.
     */
    @Override
    public void close() {
        runner.close();
        store.ifPresent(Store::close);
    }
}
