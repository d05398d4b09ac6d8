package io.tilefuse.formats.files;

import io.tilefuse.api.RasqlException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * One version of a file or a folder. It keeps the stamp that it first saw, and once the file has another, opening or
 * reading it is an error. It holds nothing open, any thread may use it, and its {@code toString} is what messages call
 * it. No text that it gives has credentials in it.
 */
public interface FileLocation {
    /** Without the folders above it. */
    String name();

    /** With all the folders above it, between slashes. This is what a pattern reads. */
    String path();

    /** Orders files by name, and tells apart those whose names are shown alike. */
    default String sortKey() {
        return toString();
    }

    /** The text by which a resolver finds it again. There is none if that takes credentials. */
    Optional<String> address();

    /** The version of its own bytes or, for a Zarr store, of its keys. */
    FileStamp ownStamp();

    /** The version of all that a reader looks at, sidecars included. */
    default FileStamp stamp() {
        List<FileLocation> sidecars = SidecarKind.mayDescribe(name()) && !isFolder() ? sidecars() : List.of();
        if (sidecars.isEmpty()) {
            return ownStamp();
        }
        List<FileStamp> stamps = new ArrayList<>(List.of(ownStamp()));
        sidecars.forEach(sidecar -> stamps.add(sidecar.ownStamp().labelled(sidecar.name())));
        return FileStamp.ofAll(stamps);
    }

    OpenBytes open();

    /** The files beside it that would describe it if it were a picture. */
    List<FileLocation> sidecars();

    boolean isFolder();

    /** Its content, if it is a folder. */
    Optional<KeyStore> asFolder();

    /** How many reads should be under way at once: one for a disk, and many where each waits for a network. */
    default int readsAtOnce() {
        return 1;
    }

    /** Runs something that reads this file, and puts its name into an error that does not have it yet. */
    default <T> T naming(Supplier<T> action) {
        try {
            return action.get();
        } catch (RasqlException e) {
            throw e.problem().contains(toString()) ? e : e.about(toString());
        }
    }
}
