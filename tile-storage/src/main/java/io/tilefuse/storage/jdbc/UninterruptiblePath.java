package io.tilefuse.storage.jdbc;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.h2.store.fs.FilePath;
import org.h2.store.fs.FilePathWrapper;

/** Tells H2 to open its file as an {@link UninterruptibleFile}. H2 makes instances by reflection, so it is public. */
public final class UninterruptiblePath extends FilePathWrapper {
    private static final String SCHEME = "uninterruptible";

    /** Makes the scheme known to H2, and returns it. */
    static String register() {
        FilePath.register(new UninterruptiblePath());
        return SCHEME;
    }

    @Override
    public String getScheme() {
        return SCHEME;
    }

    @Override
    public FileChannel open(String mode) throws IOException {
        return new UninterruptibleFile(Path.of(name.substring(SCHEME.length() + 1)), mode);
    }
}
