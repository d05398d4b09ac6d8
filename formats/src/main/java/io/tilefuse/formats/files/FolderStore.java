package io.tilefuse.formats.files;

import io.tilefuse.formats.Bytes;
import io.tilefuse.formats.FileBytes;
import io.tilefuse.model.ErrorCode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** A folder with a file for each key. */
record FolderStore(Path root) implements KeyStore {
    @Override
    public <T> Optional<T> read(String key, Function<Bytes, T> reader) {
        Path file = root.resolve(key);
        // A file that may not be seen, or a link that leads nowhere, must not pass for an absent chunk.
        if (Files.notExists(file, LinkOption.NOFOLLOW_LINKS)) {
            return Optional.empty();
        }
        try (FileBytes bytes = FileBytes.open(file)) {
            return Optional.of(reader.apply(bytes));
        }
    }

    @Override
    public List<String> folders(String prefix) {
        Path folder = root.resolve(prefix);
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(Files::isDirectory)
                    .map(entry -> entry.getFileName().toString())
                    .sorted()
                    .toList();
        } catch (IOException | UncheckedIOException e) {
            throw ErrorCode.CONVERSION_FAILED.error("cannot list %s: %s", folder, e);
        }
    }
}
