package io.tilefuse.api;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;

/** What another policy allows, and the URLs under some prefixes. */
final class UrlAccess implements FileAccess {
    private final FileAccess others;
    private final List<UrlPrefix> prefixes;

    UrlAccess(FileAccess others, List<String> prefixes) {
        this.others = others;
        this.prefixes = prefixes.stream().map(UrlPrefix::parse).toList();
    }

    @Override
    public Path resolve(String name) throws IOException {
        return others.resolve(name);
    }

    @Override
    public boolean allows(Path file) {
        return others.allows(file);
    }

    @Override
    public boolean allows(URI url) {
        return others.allows(url)
                || UrlPrefix.of(url)
                        .filter(whole -> prefixes.stream().anyMatch(prefix -> prefix.covers(whole)))
                        .isPresent();
    }
}
