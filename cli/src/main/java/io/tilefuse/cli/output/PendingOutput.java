package io.tilefuse.cli.output;

import io.tilefuse.model.Folders;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.UserPrincipal;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/**
 * An output in the making. It lies in a hidden folder beside its place, since only from there a move is atomic.
 *
 * <p>That folder goes when the draft is closed, or when a signal ends the process. After {@code kill -9} or a power cut
 * it stays, but the lock in it is free. By that the next draft beside it knows to clear it away.
 */
public final class PendingOutput implements AutoCloseable {
    private static final String PREFIX = ".rasql-";
    private static final String LOCK = "lock";
    private static final String NEW = "new";

    /** Holds a folder that is being replaced, under its own name. */
    private static final String OLD = "old";

    /** Once for each folder is enough, also when thousands of results go there. */
    private static final Set<Path> SWEPT = ConcurrentHashMap.newKeySet();

    private final Path target;
    private final Path folder;
    private final FileChannel lock;
    private final Thread onSignal = new Thread(this::discard);

    /** Held while names are made or moved, so that a signal does not come between. */
    private final Lock naming = new ReentrantLock(true);

    private PendingOutput(Path target, Path folder) throws IOException {
        this.target = target;
        this.folder = folder;
        // It gets its name when it is held, or a command that starts just now would take it for abandoned.
        Path unnamed = folder.resolve(LOCK + ".new");
        this.lock = FileChannel.open(unnamed, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        tryLock(lock);
        Files.move(unnamed, folder.resolve(LOCK));
    }

    /** No other account can look into the draft. */
    public static PendingOutput of(Path target) throws IOException {
        Path parent = Objects.requireNonNullElse(target.toAbsolutePath().getParent(), target);
        PendingOutput draft = new PendingOutput(target, Files.createTempDirectory(parent, PREFIX));
        Runtime.getRuntime().addShutdownHook(draft.onSignal);
        if (SWEPT.add(parent)) {
            draft.sweep(parent);
        }
        return draft;
    }

    /** Where the file or folder is to be made. */
    public Path path() {
        return folder.resolve(NEW);
    }

    /** Work that makes names in the draft. */
    interface Step {
        void run() throws IOException;
    }

    /** Does the step unless the draft is gone. A signal waits for it, except while it is {@link #idle}. */
    void shielded(Step step) throws IOException {
        naming.lock();
        try {
            requirePresent();
            step.run();
        } finally {
            naming.unlock();
        }
    }

    /** Reads within a shielded step. That may take any time, so a signal does not wait. */
    int idle(InputStream source, byte[] into, int offset, int length) throws IOException {
        int count;
        naming.unlock();
        try {
            count = source.read(into, offset, length);
        } finally {
            naming.lock();
        }
        requirePresent();
        return count;
    }

    private void requirePresent() throws IOException {
        if (!Files.exists(folder.resolve(LOCK))) {
            throw new IOException("its unfinished copy in " + folder + " was deleted");
        }
    }

    /** Puts the output in its place. A folder cannot be moved onto another, so an older one is moved away first. */
    public void publish() throws IOException {
        shielded(() -> {
            if (Files.isDirectory(path()) && Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
                Path away = Files.createDirectory(folder.resolve(OLD)).resolve(target.getFileName());
                Files.move(target, away, StandardCopyOption.ATOMIC_MOVE);
            }
            Files.move(path(), target, StandardCopyOption.ATOMIC_MOVE);
        });
    }

    @Override
    public void close() {
        discard();
        try {
            Runtime.getRuntime().removeShutdownHook(onSignal);
        } catch (IllegalStateException ending) {
            // The hook finds nothing left to do.
        }
    }

    /** A step that waits for its turn must find the draft wholly gone, or it would make new names in it. */
    private void discard() {
        naming.lock();
        try {
            try (lock) {
                empty(folder);
            }
            Folders.delete(folder);
        } catch (IOException e) {
            // What is left is the next draft's to clear away.
        } finally {
            naming.unlock();
        }
    }

    private void sweep(Path parent) throws IOException {
        UserPrincipal owner = Files.getOwner(folder);
        for (File other : Objects.requireNonNullElse(
                parent.toFile().listFiles((in, name) -> name.matches("\\.rasql-\\d+")), new File[0])) {
            if (!other.toPath().equals(folder) && emptyIfAbandoned(other.toPath(), owner)) {
                Folders.delete(other.toPath());
            }
        }
    }

    private static boolean emptyIfAbandoned(Path draft, UserPrincipal owner) {
        try (FileChannel lock = FileChannel.open(draft.resolve(LOCK), StandardOpenOption.WRITE)) {
            if (Files.isSymbolicLink(draft) || !Files.getOwner(draft).equals(owner) || !tryLock(lock)) {
                return false;
            }
            empty(draft);
            return true;
        } catch (IOException anothersOrGone) {
            return false;
        }
    }

    /** It is false too on a file system that has no locks, where a draft is therefore never taken for abandoned. */
    private static boolean tryLock(FileChannel file) {
        try {
            return file.tryLock() != null;
        } catch (IOException | OverlappingFileLockException e) {
            return false;
        }
    }

    /** Deletes all but the lock. An older folder that was moved away, and never replaced, is put back first. */
    private static void empty(Path draft) throws IOException {
        if (Files.exists(draft.resolve(NEW)) && Files.exists(draft.resolve(OLD))) {
            try (DirectoryStream<Path> away = Files.newDirectoryStream(draft.resolve(OLD))) {
                for (Path older : away) {
                    Files.move(older, draft.resolveSibling(older.getFileName()));
                }
            }
        }
        Folders.delete(draft.resolve(OLD));
        Folders.delete(draft.resolve(NEW));
    }
}
