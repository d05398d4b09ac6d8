package io.tilefuse.engine;

import io.tilefuse.api.support.Internal;
import io.tilefuse.api.type.Atom;
import io.tilefuse.binder.bind.Binder;
import io.tilefuse.binder.warp.Resampling;
import io.tilefuse.grammar.Rasql;
import io.tilefuse.model.axes.DatePart;
import java.util.List;
import java.util.Locale;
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

    /** Those of {@code sel}, zones and {@code regrid}, which mean something only there, and are free to be names. */
    public static List<String> clauseWords() {
        return Stream.concat(
                        Stream.of("area crs fraction geometry like linear point points step touched zones".split(" ")),
                        Stream.of(Resampling.values()).map(Resampling::toString))
                .toList();
    }

    /** What may follow {@code every}, {@code by} and {@code time.}. */
    public static List<String> dateParts() {
        return Stream.of(DatePart.values())
                .map(part -> part.name().toLowerCase(Locale.ROOT))
                .toList();
    }
}
