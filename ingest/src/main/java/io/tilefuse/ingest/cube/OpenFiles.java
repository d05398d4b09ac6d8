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
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The files that were read last, kept open so that their headers are not parsed again. No more than {@link #MOST_IDLE}
 * are open beside those that a thread is reading. Thread-safe.
 */
public final class OpenFiles implements AutoCloseable {
    public static final int MOST_IDLE = 32;

    private record Version(String name, String stamp) {
        static Version of(FileLocation location) {
            return new Version(location.sortKey(), location.stamp().text());
        }
    }

    private record VariableReading(String variable, DataFile.Reading reading) {}

    /** Its monitor guards the file, and that of the pool guards the count of users. */
    private static final class Handle {
        private final Map<VariableReading, Dataset> variables = new HashMap<>();
        private @Nullable DataFile file;
        private int users;

        synchronized DataFile file(FileLocation location) {
            if (file == null) {
                file = Formats.open(location);
            }
            return file;
        }

        synchronized Dataset variable(FileLocation location, VariableReading wanted) {
            return variables.computeIfAbsent(wanted, key -> file(location).read(key.variable, key.reading));
        }

        synchronized void close() {
            if (file != null) {
                file.close();
            }
        }
    }

    private final Map<Version, Handle> handles = new LinkedHashMap<>(16, 0.75f, true);

    /** Asks something of a file's header. */
    public <T> T withFile(FileLocation location, Function<DataFile, T> question) {
        return use(location, handle -> {
            synchronized (handle) {
                return question.apply(handle.file(location));
            }
        });
    }

    /** Lets a reader load cells of a variable. Any number of threads may do so at once. */
    public <T> T withVariable(
            FileLocation location, String variable, DataFile.Reading reading, Function<Dataset, T> reader) {
        return use(location, handle -> reader.apply(handle.variable(location, new VariableReading(variable, reading))));
    }

    private <T> T use(FileLocation location, Function<Handle, T> action) {
        Version version = Version.of(location);
        Handle handle;
        synchronized (this) {
            handle = handles.computeIfAbsent(version, key -> new Handle());
            handle.users++;
        }
        try {
            return action.apply(handle);
        } finally {
            synchronized (this) {
                handle.users--;
            }
            closeIdle(MOST_IDLE, any -> true);
        }
    }

    /** Closes a file that is not needed soon, unless a thread is reading it. */
    public void release(FileLocation location) {
        closeIdle(0, Version.of(location)::equals);
    }

    /** Closes all that no thread is reading. The pool can still be used, and then opens files again. */
    @Override
    public void close() {
        closeIdle(0, any -> true);
    }

    private void closeIdle(int kept, Predicate<Version> which) {
        List<Handle> closing = new ArrayList<>();
        synchronized (this) {
            Iterator<Map.Entry<Version, Handle>> oldest = handles.entrySet().iterator();
            while (handles.size() > kept && oldest.hasNext()) {
                Map.Entry<Version, Handle> entry = oldest.next();
                if (entry.getValue().users == 0 && which.test(entry.getKey())) {
                    closing.add(entry.getValue());
                    oldest.remove();
                }
            }
        }
        closing.forEach(Handle::close);
    }
}
