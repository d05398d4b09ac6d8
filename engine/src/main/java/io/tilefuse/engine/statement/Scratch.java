package io.tilefuse.engine.statement;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.FileAccess;
import io.tilefuse.api.Upload;
import io.tilefuse.api.type.CellType;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.formats.io.DiskVersion;
import io.tilefuse.formats.io.FileBytes;
import io.tilefuse.formats.io.Spool;
import io.tilefuse.formats.io.Workspace;
import io.tilefuse.grammar.Rasql;
import io.tilefuse.model.array.TileSpill;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.jspecify.annotations.Nullable;

/** The files and spools that one statement has open. Closing it releases them all. */
final class Scratch implements Workspace, AutoCloseable {
    private static final long SPOOL_MEMORY = 8 << 20;

    private static final long ALL_SPOOLS_MEMORY = 3 * SPOOL_MEMORY;

    private final FileAccess access;
    private final Deque<Runnable> closers = new ConcurrentLinkedDeque<>();

    /** A stream can be read once, and a statement that meets a conflict runs again. */
    private final IdentityHashMap<Object, Spool> streams = new IdentityHashMap<>();

    private final List<String> namedFiles = new ArrayList<>();

    private @Nullable Spool latest;
    private long held;

    Scratch(FileAccess access) {
        this.access = access;
    }

    /** Spools are filled one after another. Once the earlier ones hold their share of memory, new ones start on disk. */
    @Override
    public Spool spool() {
        held += latest == null ? 0 : Math.min(latest.size(), SPOOL_MEMORY);
        Spool spool = new Spool(held < ALL_SPOOLS_MEMORY ? SPOOL_MEMORY : 0);
        closers.add(spool::close);
        latest = spool;
        return spool;
    }

    TileSpill spill() {
        TileSpill spill = new TileSpill();
        closers.add(spill::close);
        return spill;
    }

    Bytes open(Upload.Content content) {
        if (content instanceof Upload.InMemory memory) {
            return Bytes.of(memory.bytes().array());
        }
        if (content instanceof Upload.InStream given) {
            return streams.computeIfAbsent(given.stream(), key -> drain(given.stream()));
        }
        Path file = ((Upload.InFile) content).file();
        // A pipe, such as /dev/stdin, has no size and can only be read in order.
        boolean pipe = Files.exists(file) && !Files.isRegularFile(file);
        return pipe ? streams.computeIfAbsent(content, key -> drain(file)) : open(file);
    }

    private Spool drain(Path file) {
        try (InputStream pipe = Files.newInputStream(file)) {
            return drain(pipe);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Spool drain(InputStream stream) {
        Spool spool = spool();
        try {
            stream.transferTo(spool);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return spool;
    }

    Bytes open(Path path) {
        FileBytes file = FileBytes.open(path);
        closers.add(file::close);
        return file;
    }

    @Override
    public Bytes file(String name) {
        try {
            Path path = access.resolve(name);
            Bytes file = open(path);
            namedFiles.add(DiskVersion.settled(path).text());
            return file;
        } catch (IOException | InvalidPathException e) {
            throw ErrorCode.CONVERSION_FAILED.error(
                    "the file %s cannot be opened: %s", name, String.valueOf(e.getMessage()));
        }
    }

    @Override
    public CellType cellType(String basetype) {
        return Rasql.parseCellType(basetype);
    }

    @Override
    public void close() {
        for (Runnable closer = closers.poll(); closer != null; closer = closers.poll()) {
            closer.run();
        }
    }

    boolean hasNamedFiles() {
        return !namedFiles.isEmpty();
    }

    /** Their versions. */
    List<String> namedFiles() {
        return List.copyOf(namedFiles);
    }

    boolean isEmpty() {
        return closers.isEmpty();
    }
}
