package io.tilefuse.engine;

import io.tilefuse.api.support.Internal;
import io.tilefuse.api.type.Atom;
import io.tilefuse.binder.bind.Binder;
import io.tilefuse.grammar.Rasql;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The words of rasql, in lower case, for an editor to colour and to complete. */
@Internal
public final class Vocabulary {
    private static final Set<String> KEYWORDS = Stream.of(
                    Rasql.keywords().stream(),
                    Stream.of("true", "false"),
                    Stream.of(Atom.values()).map(Atom::toString))
            .flatMap(words -> words)
            .collect(Collectors.toUnmodifiableSet());

    private Vocabulary() {}

    /** With the names of the number types. */
    public static Set<String> keywords() {
        return KEYWORDS;
    }

    public static Set<String> functions() {
        return Binder.functionNames();
    }
}
