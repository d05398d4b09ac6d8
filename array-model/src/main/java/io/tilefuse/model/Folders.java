package io.tilefuse.model;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.support.Internal;
import java.io.BufferedInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/** Temporary folders, and what is unpacked into them. */
@Internal
public final class Folders {
    private static final int BUFFER_BYTES = 1 << 16;
    private static final int BLOCK_BYTES = 4096;
    private static final int MOST_NAME_LENGTH = 1000;
    private static final int MOST_PART_BYTES = 255;

    private Folders() {}

    /** Deletes a folder and all in it, as far as that can be done. Links are not followed. */
    public static void delete(Path folder) {
        File[] entries = Files.isSymbolicLink(folder) ? null : folder.toFile().listFiles();
        if (entries != null) {
            Stream.of(entries).map(File::toPath).forEach(Folders::delete);
        }
        folder.toFile().delete();
    }

    /** The file of a folder that a stranger's name means. A leading slash counts for nothing. */
    public static Path inside(Path folder, String name) {
        List<String> parts = Stream.of(name.split("/"))
                .filter(part -> !part.isEmpty() && !part.equals("."))
                .toList();
        if (parts.isEmpty()
                || name.length() > MOST_NAME_LENGTH
                || parts.stream()
                        .anyMatch(part -> part.equals("..")
                                || part.indexOf('\0') >= 0
                                || part.getBytes(StandardCharsets.UTF_8).length > MOST_PART_BYTES
                                || !part.equals(String.valueOf(Path.of(part).getFileName())))) {
            throw ErrorCode.FILE_NOT_ALLOWED.error("'%.200s' is not the name of a file inside a folder", name);
        }
        return folder.resolve(String.join("/", parts));
    }

    /** Unpacks a zip stream into a folder, and gives the bytes that it took. Each entry counts for a block of the disk. */
    public static long unzip(InputStream bytes, Path folder, long mostBytes) throws IOException {
        InputStream buffered = new BufferedInputStream(bytes, BUFFER_BYTES);
        ZipInputStream entries = new ZipInputStream(buffered);
        byte[] buffer = new byte[BUFFER_BYTES];
        long taken = 0;
        for (ZipEntry entry = entries.getNextEntry(); entry != null; entry = entries.getNextEntry()) {
            if (entry.isDirectory()) {
                continue;
            }
            Path file = inside(folder, entry.getName());
            Files.createDirectories(file.getParent());
            try (OutputStream out = Files.newOutputStream(file, StandardOpenOption.CREATE_NEW)) {
                taken += BLOCK_BYTES;
                for (int count = 0; count >= 0; count = entries.read(buffer)) {
                    taken += count;
                    if (taken > mostBytes) {
                        throw ErrorCode.LIMIT_EXCEEDED.error(
                                "the zip file unpacks to more than the limit of %,d bytes", mostBytes);
                    }
                    out.write(buffer, 0, count);
                }
            }
        }
        // A stream that was cut between two entries only fails when it is read to its end.
        buffered.transferTo(OutputStream.nullOutputStream());
        return taken;
    }
}
