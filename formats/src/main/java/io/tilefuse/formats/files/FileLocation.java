package io.tilefuse.formats.files;

import io.tilefuse.api.RasqlException;
import java.util.Optional;
import java.util.function.Supplier;

/** Where a file or a folder lies. It holds nothing open, and its {@code toString} is what messages call it. */
public interface FileLocation {
    /** Without the folders above it. */
    String name();

    OpenBytes open();

    /** The file of this name in the same folder, if there is one. */
    Optional<FileLocation> sibling(String name);

    /** Its content, if it is a folder. */
    Optional<KeyStore> asFolder();

    /** Runs something that reads this file, and puts its name into an error that does not have it yet. */
    default <T> T naming(Supplier<T> action) {
        try {
            return action.get();
        } catch (RasqlException e) {
            throw e.problem().contains(toString()) ? e : e.about(toString());
        }
    }
}
