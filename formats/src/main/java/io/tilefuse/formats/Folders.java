package io.tilefuse.formats;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Temporary folders. */
public final class Folders {
    private Folders() {}

    /** Deletes a folder and all in it, as far as that can be done. Links are not followed. */
    public static void delete(Path folder) {
        File[] entries = Files.isSymbolicLink(folder) ? null : folder.toFile().listFiles();
        if (entries != null) {
            Stream.of(entries).map(File::toPath).forEach(Folders::delete);
        }
        folder.toFile().delete();
    }
}
