package io.tilefuse.api;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The files inside one folder. */
record FolderAccess(Path folder) implements FileAccess, AccessRules.Described {
    /** A link keeps its own name, which patterns read and beside which its sidecars lie. */
    @Override
    public Path resolve(String name) throws IOException {
        Path root = folder.toRealPath();
        Path named = root.resolve(name).normalize();
        // The name is judged before the disk is asked, so that an answer never tells what exists elsewhere.
        boolean inside = named.startsWith(root)
                || named.startsWith(folder.toAbsolutePath().normalize());
        if (inside && allows(named)) {
            return named;
        }
        throw ErrorCode.FILE_NOT_ALLOWED
                .error("there is no file %s in the data folder", name)
                .advise("Name a file inside the folder given to --data-dir.");
    }

    @Override
    public boolean allows(Path file) {
        try {
            return file.toRealPath().startsWith(folder.toRealPath());
        } catch (IOException unreachable) {
            return false;
        }
    }

    @Override
    public Optional<AccessRules> rules() {
        return Optional.of(new AccessRules(false, folder.toAbsolutePath().toString(), List.of()));
    }
}
