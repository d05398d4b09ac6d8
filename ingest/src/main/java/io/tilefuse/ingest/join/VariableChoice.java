package io.tilefuse.ingest.join;

import io.tilefuse.api.ErrorCode;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Chooses the variables of each file.
 *
 * @param wanted as the user named them
 * @param stored the names of the bands that the array has, if there is one
 */
record VariableChoice(List<String> wanted, List<String> stored) {
    private static final int MOST_LISTED = 200;

    VariableChoice {
        wanted = wanted.stream()
                .map(name -> name.replaceFirst("^/", ""))
                .distinct()
                .toList();
    }

    /**
     * The ways to choose, of which the first that finds anything in any file counts. The last finds something or throws.
     * Those before it pass over a file that has only other variables, as in a folder with files for each.
     *
     * @param mixed whether the files of one array may well have different variables
     */
    List<Function<SourceFile, List<String>>> choices(boolean mixed) {
        if (!wanted.isEmpty()) {
            return List.of(this::soughtIn, this::unlisted);
        }
        return mixed || sought().isEmpty() ? List.of(this::obvious) : List.of(this::soughtIn, this::obvious);
    }

    /** Those that the user named, or else those that the array was made from. */
    List<String> sought() {
        return wanted.isEmpty()
                ? stored.stream().filter(name -> !name.isEmpty()).distinct().toList()
                : wanted;
    }

    private List<String> soughtIn(SourceFile file) {
        return sought().stream()
                .filter(name -> file.ask(header -> header.offers(name)))
                .toList();
    }

    /** A variable may change its name from one file to the next. But the user may also have named the wrong one. */
    Optional<String> renaming() {
        return wanted.size() == 1 && stored.size() == 1 && !stored.get(0).isEmpty() && !wanted.equals(stored)
                ? Optional.of(
                        "The variable %s joins an array that was made from %s.".formatted(wanted.get(0), stored.get(0)))
                : Optional.empty();
    }

    private List<String> obvious(SourceFile file) {
        List<String> all = file.variables();
        List<String> chosen =
                all.size() == 1 ? all : all.stream().filter(stored::contains).toList();
        if (chosen.isEmpty()) {
            throw all.isEmpty()
                    ? ErrorCode.BAD_IMPORT.error("%s: the file has no variable with data", file)
                    : ErrorCode.BAD_IMPORT
                            .error("%s: the file has the variables %s", file, listed(all))
                            .advise("Choose among them with --variable. Several become the fields of a struct.");
        }
        return chosen;
    }

    /** For when no file lists any that are wanted. They may still be there as coordinates or bounds. */
    private List<String> unlisted(SourceFile file) {
        if (file.variables().equals(List.of(""))) {
            throw ErrorCode.BAD_IMPORT
                    .error("%s: this format has no variables", file)
                    .advise("Leave out --variable.");
        }
        if (wanted.get(0).contains(",")) {
            throw ErrorCode.BAD_IMPORT
                    .error("no file has the variable %s", wanted.get(0))
                    .advise("Name each one separately with --variable.");
        }
        return wanted;
    }

    private static String listed(List<String> names) {
        return names.stream().limit(MOST_LISTED).collect(Collectors.joining(", "))
                + (names.size() > MOST_LISTED ? " and " + (names.size() - MOST_LISTED) + " more" : "");
    }

    /** The field that a variable fills, or nothing if it is the whole cell. */
    String fieldOf(String variable) {
        boolean alone = wanted.size() < 2
                && !(stored.size() > 1
                        && stored.stream().filter(variable::equals).count() == 1);
        return alone ? "" : variable.replace('/', '_');
    }

    void requireAllAmong(List<SourceVariable> sources) {
        Set<String> found = sources.stream().map(SourceVariable::variable).collect(Collectors.toSet());
        for (String name : wanted) {
            if (!found.contains(name)) {
                SourceFile first = sources.get(0).file();
                throw ErrorCode.BAD_IMPORT
                        .error("no file has the variable %s", name)
                        .advise(first + " has " + listed(first.variables()) + ".");
            }
        }
    }
}
