package io.tilefuse.cli.output;

import io.tilefuse.api.Element;
import io.tilefuse.cli.terminal.Failure;
import io.tilefuse.engine.ingest.plan.FileList;
import io.tilefuse.protocol.Folders;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;

/** Unpacks a result, which is Zarr in a zip stream, into a folder. */
public final class OutputFolder {
    private OutputFolder() {}

    /** Writes the whole folder or, if anything fails, leaves all as it was. Only Zarr is ever overwritten. */
    public static void write(Path folder, Element zip) {
        if (Files.exists(folder) && !FileList.isZarr(folder)) {
            throw new Failure("cannot write " + folder + ": it exists and is not Zarr");
        }
        Path partial = folder.resolveSibling(".rasql-" + UUID.randomUUID() + ".part");
        Path fresh = partial.resolve("new");
        // Ctrl-C runs no finally block.
        Thread cleaner = new Thread(() -> Folders.delete(partial));
        Runtime.getRuntime().addShutdownHook(cleaner);
        try {
            Files.createDirectory(partial);
            try (InputStream bytes = zip.open()) {
                Folders.unzip(bytes, Files.createDirectory(fresh), Long.MAX_VALUE);
            }
            if (Files.exists(folder)) {
                Files.move(folder, partial.resolve("old"), StandardCopyOption.ATOMIC_MOVE);
            }
            Files.move(fresh, folder, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw Failure.cannot("write " + folder, e);
        } finally {
            Folders.delete(partial);
            Runtime.getRuntime().removeShutdownHook(cleaner);
        }
    }
}
