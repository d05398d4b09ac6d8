package io.tilefuse.api;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** What another policy allows, and the URLs under some prefixes. */
final class UrlAccess implements FileAccess, AccessRules.Described {
    private final FileAccess others;
    private final List<String> spelled;
    private final List<UrlPrefix> prefixes;

    UrlAccess(FileAccess others, List<String> prefixes) {
        this.others = others;
        this.spelled = List.copyOf(prefixes);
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

    @Override
    public Optional<AccessRules> rules() {
        return AccessRules.of(others).map(rules -> rules.withUrls(spelled));
    }
}
