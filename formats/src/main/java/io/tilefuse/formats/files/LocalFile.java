package io.tilefuse.formats.files;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.FileAccess;
import io.tilefuse.api.support.FileErrors;
import io.tilefuse.formats.io.DiskVersion;
import io.tilefuse.formats.io.FileBytes;
import io.tilefuse.model.StopSignal;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A file or a folder of this machine. It is read only if the policy allows that, wherever its links lead. */
public final class LocalFile implements FolderEntry {
    private final Path file;
    private final FileAccess access;
    private @Nullable DiskVersion version;
    private @Nullable FileStamp stamp;
    private @Nullable FolderStore store;
    private @Nullable List<FileLocation> sidecars;

    public LocalFile(Path file, FileAccess access) {
        this.file = file;
        this.access = access;
    }

    /** One that the caller vouches for. */
    public LocalFile(Path file) {
        this(file, FileAccess.any());
    }

    public Path file() {
        return file;
    }

    @Override
    public String name() {
        return Objects.toString(file.getFileName(), "");
    }

    @Override
    public String path() {
        return file.toAbsolutePath().normalize().toString().replace(File.separatorChar, '/');
    }

    /** The bytes of a name that the locale cannot spell are all shown as one character, but a URI has them. */
    @Override
    public String sortKey() {
        return toString().indexOf('\ufffd') < 0 ? toString() : toString() + file.toUri();
    }

    /** Two dots stay, because after a link they do not undo the name before them. */
    @Override
    public Optional<String> address() {
        Path absolute = file.toAbsolutePath();
        return Optional.of((absolute.toString().contains("..") ? absolute : absolute.normalize()).toString());
    }

    @Override
    public FileStamp ownStamp() {
        return isFolder() ? store().stamp() : new FileStamp(version().text(), true);
    }

    /** It is asked for at every chunk. */
    @Override
    public synchronized FileStamp stamp() {
        if (stamp == null) {
            stamp = FolderEntry.super.stamp();
        }
        return stamp;
    }

    private synchronized DiskVersion version() {
        if (version == null) {
            requireAllowed(file, access);
            version = FileBytes.versionOf(file);
        }
        return version;
    }

    private synchronized FolderStore store() {
        if (store == null) {
            store = new FolderStore(file, access);
        }
        return store;
    }

    /** The same words serve for what is forbidden and for what is missing, so that they tell nothing of other places. */
    static void requireAllowed(Path file, FileAccess access) {
        if (!access.allows(file)) {
            throw ErrorCode.FILE_NOT_ALLOWED
                    .error("cannot read %s: it is missing, or a link leads it out of the data folder", file)
                    .advise("Only files inside the folder given to --data-dir are read.");
        }
    }

    @Override
    public OpenBytes open() {
        requireAllowed(file, access);
        FileBytes bytes = FileBytes.open(file, version());
        return new OpenBytes(bytes, bytes::close);
    }

    @Override
    public synchronized List<FileLocation> sidecars() {
        if (sidecars == null) {
            sidecars = SidecarKind.consultedFor(name())
                    .<FileLocation>flatMap(name -> sibling(name).stream())
                    .toList();
        }
        return sidecars;
    }

    private Optional<LocalFile> sibling(String name) {
        try {
            return Optional.of(new LocalFile(file.resolveSibling(name), access))
                    .filter(other -> other.exists() && !other.isFolder());
        } catch (InvalidPathException e) {
            // This file was found in a folder, under a name that the locale cannot spell.
            return Optional.empty();
        }
    }

    @Override
    public boolean exists() {
        return Files.exists(file, LinkOption.NOFOLLOW_LINKS);
    }

    @Override
    public boolean isFolder() {
        return Files.isDirectory(file) && access.allows(file);
    }

    @Override
    public boolean isLink() {
        return Files.isSymbolicLink(file);
    }

    @Override
    public List<FolderEntry> children(String start) {
        requireAllowed(file, access);
        List<FolderEntry> children = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(file)) {
            for (Path entry : entries) {
                StopSignal.check();
                LocalFile child = new LocalFile(entry, access);
                if (child.name().startsWith(start)) {
                    children.add(child);
                }
            }
        } catch (IOException e) {
            throw ErrorCode.BAD_IMPORT.error("the folder %s cannot be read: %s", file, FileErrors.reason(e));
        } catch (DirectoryIteratorException e) {
            throw ErrorCode.BAD_IMPORT.error("the folder %s cannot be read to its end", file);
        }
        return children;
    }

    @Override
    public FolderEntry child(String name) {
        return new LocalFile(file.resolve(name), access);
    }

    @Override
    public Optional<KeyStore> asFolder() {
        return isFolder() ? Optional.of(store()) : Optional.empty();
    }

    @Override
    public String toString() {
        return file.toString();
    }
}
