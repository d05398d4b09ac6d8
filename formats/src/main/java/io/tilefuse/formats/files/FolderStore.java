package io.tilefuse.formats.files;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.FileAccess;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.formats.io.DiskVersion;
import io.tilefuse.formats.io.FileBytes;
import io.tilefuse.model.StopSignal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One version of a folder with a file for each key. A chunk can change while the store's metadata does not, so the stamp
 * is made of every file, and a key that was written or removed after that is not read.
 */
final class FolderStore implements KeyStore {
    /** To look at more files would take longer than most queries do. */
    private static final int MOST_STAMPED = 20_000;

    private final Path root;
    private final FileAccess access;
    private final DiskVersion rootVersion;
    private final FileStamp stamp;

    /** When this version was complete, by the clock of the file system as far as it is known. */
    private long completed = Long.MIN_VALUE;

    FolderStore(Path root, FileAccess access) {
        this.root = root;
        this.access = access;
        rootVersion = FileBytes.versionOf(root);
        List<FileStamp> stamps = new ArrayList<>();
        if (stampAll(stamps)) {
            stamps.sort(Comparator.comparing(FileStamp::text));
            stamp = FileStamp.ofAll(stamps);
        } else {
            completed = Math.max(completed, DiskVersion.now());
            stamp = new FileStamp(rootVersion.text(), false);
        }
    }

    /** Whether every file could be looked at. One that cannot is an error only for a query that needs it. */
    private boolean stampAll(List<FileStamp> stamps) {
        try (Stream<Path> files = Files.walk(root, FileVisitOption.FOLLOW_LINKS)) {
            for (Path file : (Iterable<Path>) files::iterator) {
                StopSignal.check();
                if (stamps.size() == MOST_STAMPED || !access.allows(file)) {
                    return false;
                }
                DiskVersion version = DiskVersion.settled(file);
                completed = Math.max(completed, version.changed());
                stamps.add(new FileStamp(version.text(), true)
                        .labelled(root.relativize(file).toString()));
            }
            return true;
        } catch (IOException | UncheckedIOException e) {
            return false;
        }
    }

    FileStamp stamp() {
        return stamp;
    }

    @Override
    public <T> Optional<T> read(String key, int firstBytes, Function<Bytes, T> reader) {
        Path file = root.resolve(key);
        // A file that may not be seen, or a link that leads nowhere, must not pass for an absent chunk.
        Path nearest = file;
        while (!nearest.equals(root) && Files.notExists(nearest, LinkOption.NOFOLLOW_LINKS)) {
            nearest = Objects.requireNonNullElse(nearest.getParent(), root);
        }
        LocalFile.requireAllowed(nearest, access);
        // To remove a file changes its folder.
        DiskVersion version = FileBytes.versionOf(nearest);
        if (version.changed() > completed) {
            throw FileBytes.changed(root, "it changed");
        }
        if (!nearest.equals(file)) {
            requireSameFoldersAbove(nearest);
            return Optional.empty();
        }
        try (FileBytes bytes = FileBytes.open(file, version)) {
            requireSameFoldersAbove(file);
            return Optional.of(reader.apply(bytes));
        }
    }

    /** A folder that is swapped, by its name or by a link, brings files that may be older than this version. */
    private void requireSameFoldersAbove(Path entry) {
        Path folder = entry;
        for (int depth = root.relativize(entry).getNameCount(); depth > 1; depth--) {
            folder = Objects.requireNonNull(folder.getParent());
            if (FileBytes.versionOf(folder).changed() > completed) {
                throw FileBytes.changed(root, "it changed");
            }
        }
        if (!FileBytes.versionOf(root).isSameAs(rootVersion)) {
            throw FileBytes.changed(root, "it changed");
        }
    }

    @Override
    public Optional<List<String>> folders(String prefix) {
        Path folder = root.resolve(prefix);
        LocalFile.requireAllowed(folder, access);
        try (Stream<Path> entries = Files.list(folder)) {
            return Optional.of(entries.filter(Files::isDirectory)
                    .map(entry -> entry.getFileName().toString())
                    .sorted()
                    .toList());
        } catch (IOException | UncheckedIOException e) {
            throw ErrorCode.CONVERSION_FAILED.error("cannot list %s: %s", folder, e);
        }
    }
}
