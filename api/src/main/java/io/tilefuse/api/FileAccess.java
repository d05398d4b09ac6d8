package io.tilefuse.api;

import io.tilefuse.api.support.Internal;
import io.tilefuse.api.support.PublicApi;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Decides which files and URLs a statement may read. */
@PublicApi
public interface FileAccess {
    /** The file or folder that a statement means by a name, or a {@link RasqlException} if it may not read it. */
    Path resolve(String name) throws IOException;

    /**
     * Whether a file that exists may be read, though no statement named it: one in a folder, a chunk of a Zarr store,
     * or a sidecar. By default it may if a statement could name it by its path.
     */
    default boolean allows(Path file) {
        try {
            return Files.isSameFile(file, resolve(file.toString()));
        } catch (IOException | RasqlException refused) {
            return false;
        }
    }

    /** Whether a URL may be read, be it named or the target of a redirect. By default none may. */
    default boolean allows(URI url) {
        return false;
    }

    /** A file's whole path, without the part that means nothing to its user, such as the folder that an upload went to. */
    @Internal
    default String asNamed(String path) {
        return path;
    }

    /**
     * These files, and also the URLs under the prefixes, such as {@code https://example.org/data} or {@code
     * s3://bucket/scenes}. A prefix stands for whole parts of a path.
     *
     * @throws IllegalArgumentException if a prefix is not such a URL
     */
    default FileAccess withUrls(List<String> prefixes) {
        return new UrlAccess(this, prefixes);
    }

    /** No file at all, which is the default. */
    static FileAccess none() {
        return new NoFileAccess();
    }

    /** Any file that this process can read, and any URL. */
    static FileAccess any() {
        return any(Path.of(""));
    }

    /** As {@link #any()}, with relative names starting at the folder. */
    static FileAccess any(Path start) {
        return new UnlimitedAccess(start);
    }

    /** Only files inside the folder, also after links are followed. A relative name starts there. */
    static FileAccess within(Path folder) {
        return new FolderAccess(folder);
    }
}
