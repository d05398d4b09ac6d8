package io.tilefuse.formats.files;

import io.tilefuse.formats.FileBytes;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;

/** A file or a folder of this machine. */
public record LocalFile(Path path) implements FileLocation {
    @Override
    public String name() {
        return Objects.toString(path.getFileName(), "");
    }

    @Override
    public OpenBytes open() {
        FileBytes bytes = FileBytes.open(path);
        return new OpenBytes(bytes, bytes::close);
    }

    @Override
    public Optional<FileLocation> sibling(String name) {
        return beside(name).map(LocalFile::new);
    }

    /** As {@link #sibling}. A link that leads nowhere counts, so that opening it says what is wrong. */
    public Optional<Path> beside(String name) {
        try {
            return Optional.of(path.resolveSibling(name))
                    .filter(file -> Files.exists(file, LinkOption.NOFOLLOW_LINKS) && !Files.isDirectory(file));
        } catch (InvalidPathException e) {
            // This file was found in a folder, under a name that the locale cannot spell.
            return Optional.empty();
        }
    }

    @Override
    public Optional<KeyStore> asFolder() {
        return Files.isDirectory(path) ? Optional.of(new FolderStore(path)) : Optional.empty();
    }

    @Override
    public String toString() {
        return path.toString();
    }
}
