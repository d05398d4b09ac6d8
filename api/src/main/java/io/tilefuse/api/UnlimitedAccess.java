package io.tilefuse.api;

import java.net.URI;
import java.nio.file.Path;

/** Whatever this process can read. Relative names start at the given folder. */
record UnlimitedAccess(Path start) implements FileAccess {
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
}
