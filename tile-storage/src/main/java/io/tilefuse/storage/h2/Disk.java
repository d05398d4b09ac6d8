package io.tilefuse.storage.h2;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** Opens the files whose writes and syncs decide what survives a crash. The crash simulator records them here. */
public interface Disk {
    Disk SYSTEM = UninterruptibleFile::new;

    /** Opens a file to read and write, and creates it if need be. */
    FileChannel open(Path file) throws IOException;
}
