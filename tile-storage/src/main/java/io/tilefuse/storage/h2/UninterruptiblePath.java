package io.tilefuse.storage.h2;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.h2.store.fs.FilePath;
import org.h2.store.fs.FilePathWrapper;

/** Tells H2 to open its file as an {@link UninterruptibleFile}. H2 makes instances by reflection, so it is public. */
public final class UninterruptiblePath extends FilePathWrapper {
    private static final String SCHEME = "uninterruptible";

    private static final Pattern PREFIX = Pattern.compile(SCHEME + ":(\\d+#)?");

    /** A name for a file under this scheme. H2 takes names that differ in their alias for different databases. */
    static String name(String path, long alias) {
        FilePath.register(new UninterruptiblePath());
        return SCHEME + ":" + (alias == 0 ? "" : alias + "#") + path;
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

    @Override
    public FileChannel open(String mode) throws IOException {
        FileChannel file = new UninterruptibleFile(Path.of(pathIn(name)), mode);
        return name.endsWith(org.h2.engine.Constants.SUFFIX_MV_FILE) ? FreezingFile.over(file, name) : file;
    }
}
