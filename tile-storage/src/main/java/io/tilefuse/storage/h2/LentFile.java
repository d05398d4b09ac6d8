package io.tilefuse.storage.h2;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import org.h2.store.fs.FilePath;
import org.h2.store.fs.FilePathWrapper;

/**
 * Hands H2 a channel of ours, though H2 takes only a file's name. H2 makes instances by reflection, so this is public.
 *
 * <p>Each loan has a name of its own. H2 lists its open databases by name, and one that has failed strikes its name off
 * whenever it is touched again, which must not hit its successor.
 */
public final class LentFile extends FilePathWrapper {
    private static final String SCHEME = "tilefuse";
    private static final Pattern PREFIX = Pattern.compile("^" + SCHEME + ":\\d+#");
    private static final AtomicLong LOANS = new AtomicLong();
    private static final Map<String, FileChannel> WAITING = new ConcurrentHashMap<>();

    static {
        FilePath.register(new LentFile());
    }

    interface Borrower<T, E extends Exception> {
        T open(String name) throws E;
    }

    /** Gives the borrower a name of the file, under which H2 can open the channel once. */
    static <T, E extends Exception> T lend(Path file, FileChannel channel, Borrower<T, E> borrower) throws E {
        String prefix = SCHEME + ":" + LOANS.incrementAndGet() + "#";
        WAITING.put(prefix, channel);
        try {
            return borrower.open(
                    prefix + file.toString().replace(file.getFileSystem().getSeparator(), "/"));
        } finally {
            WAITING.remove(prefix);
        }
    }

    private static String pathIn(String name) {
        return PREFIX.matcher(name).replaceFirst("");
    }

    @Override
    protected String getPrefix() {
        return name.substring(0, name.length() - pathIn(name).length());
    }

    @Override
    protected FilePath unwrap(String wrapped) {
        return FilePath.get(pathIn(wrapped));
    }

    @Override
    public String getScheme() {
        return SCHEME;
    }

    /** If its database has just closed itself, H2 tries to open the file again unasked, and fails here. */
    @Override
    public FileChannel open(String mode) throws IOException {
        if (!name.endsWith(org.h2.engine.Constants.SUFFIX_MV_FILE)) {
            return Disk.SYSTEM.open(Path.of(pathIn(name)));
        }
        FileChannel channel = WAITING.remove(getPrefix());
        if (channel == null) {
            throw new IOException("the database has been closed");
        }
        return channel;
    }
}
