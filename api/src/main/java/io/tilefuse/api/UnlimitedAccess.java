package io.tilefuse.api;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Whatever this process can read. Relative names start at the given folder. */
record UnlimitedAccess(Path start) implements FileAccess, AccessRules.Described {
    @Override
    public Path resolve(String name) {
        return start.resolve(name);
    }

    @Override
    public boolean allows(Path file) {
        return true;
    }

    @Override
    public boolean allows(URI url) {
        return true;
    }

    @Override
    public Optional<AccessRules> rules() {
        return Optional.of(new AccessRules(true, null, List.of()));
    }
}
