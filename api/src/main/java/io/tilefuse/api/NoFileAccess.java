package io.tilefuse.api;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** No file and no URL. */
record NoFileAccess() implements FileAccess, AccessRules.Described {
    @Override
    public Path resolve(String name) {
        throw ErrorCode.FILE_NOT_ALLOWED
                .error("reading files by name is switched off here")
                .advise("Send the file with the query as $1, or start the server with --data-dir."
                        + " In Java, see Request.withFileAccess.");
    }

    @Override
    public Optional<AccessRules> rules() {
        return Optional.of(new AccessRules(false, null, List.of()));
    }
}
