package io.tilefuse.cli;

import io.tilefuse.api.Element;
import io.tilefuse.engine.ingest.plan.FileList;
import io.tilefuse.formats.Folders;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/** Unpacks a result, which is Zarr in a zip stream, into a folder. */
final class OutputFolder {
    private OutputFolder() {}

    /** Writes the whole folder or, if anything fails, leaves all as it was. Only Zarr is ever overwritten. */
    static void write(Path folder, Element zip) {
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
                unpack(bytes, Files.createDirectory(fresh));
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

    private static void unpack(InputStream bytes, Path folder) throws IOException {
        InputStream buffered = new BufferedInputStream(bytes, 1 << 16);
        ZipInputStream entries = new ZipInputStream(buffered);
        for (ZipEntry entry = entries.getNextEntry(); entry != null; entry = entries.getNextEntry()) {
            Path file = folder.resolve(entry.getName()).normalize();
            if (!file.startsWith(folder.normalize())) {
                throw new Failure("the result has a file outside its folder: " + entry.getName());
            }
            Files.createDirectories(file.getParent());
            Files.copy(entries, file);
        }
        // A stream that was cut between two entries only fails when it is read to its end.
        buffered.transferTo(OutputStream.nullOutputStream());
    }
}
