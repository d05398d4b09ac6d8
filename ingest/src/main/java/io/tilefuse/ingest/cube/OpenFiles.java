package io.tilefuse.ingest.cube;

import io.tilefuse.formats.Formats;
import io.tilefuse.formats.contract.DataFile;
import io.tilefuse.formats.contract.Dataset;
import io.tilefuse.formats.files.FileLocation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The files that were read last, kept open so that their headers are not parsed again. No more than {@link #MOST_KEPT}
 * are open beside those that a thread is reading. Thread-safe.
 */
public final class OpenFiles implements AutoCloseable {
    public static final int MOST_KEPT = 32;

    private record Version(String name, String stamp) {
        static Version of(FileLocation location) {
            return new Version(location.sortKey(), location.stamp().text());
        }
    }

    /** A file, which the last of its users closes. */
    private static final class Handle {
        private final Map<VariableReading, Dataset> variables = new HashMap<>();
        private @Nullable DataFile file;

        /** The threads that are reading it, and the pool while it keeps it. */
        private final AtomicInteger users = new AtomicInteger(1);

        synchronized DataFile file(FileLocation location) {
            if (file == null) {
                file = Formats.open(location);
            }
            return file;
        }

        synchronized Dataset variable(FileLocation location, VariableReading wanted) {
            return variables.computeIfAbsent(wanted, key -> key.from(file(location)));
        }

        void leave() {
            if (users.decrementAndGet() == 0) {
                close();
            }
        }

        private synchronized void close() {
            if (file != null) {
                file.close();
            }
        }
    }

    private final Map<Version, Handle> handles = new LinkedHashMap<>(16, 0.75f, true);
    private volatile boolean closed;

    /** Asks something of a file's header. */
    public <T> T withFile(FileLocation location, Function<DataFile, T> question) {
        return use(location, handle -> {
            synchronized (handle) {
                return question.apply(handle.file(location));
            }
        });
    }

    /** Lets a reader load cells of a variable. Any number of threads may do so at once. */
    public <T> T withVariable(FileLocation location, VariableReading variable, Function<Dataset, T> reader) {
        return use(location, handle -> reader.apply(handle.variable(location, variable)));
    }

    /** A variable whose cells must not be loaded. Its metadata may be used when the file has been closed. */
    public Dataset header(FileLocation location, VariableReading reading) {
        return withVariable(location, reading, dataset -> dataset)
                .withMeshFrom(mesh ->
                        new ReopenedMesh(this, location, new VariableReading(reading.variable(), reading.raw())));
    }

    private <T> T use(FileLocation location, Function<Handle, T> action) {
        Version version = Version.of(location);
        Handle handle;
        synchronized (this) {
            handle = handles.computeIfAbsent(version, key -> new Handle());
            handle.users.incrementAndGet();
        }
        try {
            trimTo(MOST_KEPT);
            return action.apply(handle);
        } finally {
            handle.leave();
            if (closed) {
                trimTo(0);
            }
        }
    }

    /** Closes a file that is not needed soon. */
    public void release(FileLocation location) {
        Version version = Version.of(location);
        Handle handle;
        synchronized (this) {
            handle = handles.remove(version);
        }
        if (handle != null) {
            handle.leave();
        }
    }

    /** A task that is still under way may go on using the pool, which then keeps no file past its use. */
    @Override
    public void close() {
        closed = true;
        trimTo(0);
    }

    private void trimTo(int most) {
        List<Handle> leaving = new ArrayList<>();
        synchronized (this) {
            for (Iterator<Handle> oldest = handles.values().iterator(); handles.size() > most; oldest.remove()) {
                leaving.add(oldest.next());
            }
        }
        leaving.forEach(Handle::leave);
    }
}
