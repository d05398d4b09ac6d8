package io.tilefuse.api;

import io.tilefuse.api.support.Internal;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A {@link FileAccess} as plain data, so that another process reads within the same limits. Every name that it is
 * asked about there is absolute.
 *
 * @param folder the only one whose files may be read, if any may
 */
@Internal
public record AccessRules(boolean unlimited, @Nullable String folder, List<String> urlPrefixes)
        implements Serializable {
    /** There are none for a policy that is a program's own code. */
    public static Optional<AccessRules> of(FileAccess access) {
        return access instanceof Described described ? described.rules() : Optional.empty();
    }

    /** A policy that may be able to spell its rules. */
    interface Described {
        Optional<AccessRules> rules();
    }

    AccessRules withUrls(List<String> more) {
        return new AccessRules(
                unlimited,
                folder,
                Stream.concat(urlPrefixes.stream(), more.stream()).toList());
    }

    public FileAccess toAccess() {
        if (unlimited) {
            return FileAccess.any();
        }
        return (folder == null ? FileAccess.none() : FileAccess.within(Path.of(folder))).withUrls(urlPrefixes);
    }
}
