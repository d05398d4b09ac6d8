package io.tilefuse.binder.bind;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.support.Suggestions;
import io.tilefuse.grammar.ForeignNames;
import io.tilefuse.grammar.syntax.Expression;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Leads from a call that is wrong to the words that were meant. */
final class FunctionAdvice {
    /** These are written as calls, but the grammar knows them. */
    private static final List<String> IN_THE_GRAMMAR = List.of("sel", "clip");

    private static final Set<String> FORMATS_WITHOUT_FUNCTIONS = Set.of("bmp", "hdf", "inv_bmp", "inv_hdf");

    private FunctionAdvice() {}

    static String forUnknown(String name, Set<String> functions) {
        if (FORMATS_WITHOUT_FUNCTIONS.contains(name)) {
            return "Files are written by encode and read by decode. Their formats are listed in docs/formats.md.";
        }
        List<String> known =
                Stream.concat(functions.stream(), IN_THE_GRAMMAR.stream()).toList();
        return ForeignNames.advice(name)
                .or(() -> Suggestions.nearest(name, known).map(nearest -> "Did you mean " + nearest + "?"))
                .orElse(
                        "The functions are listed in docs/rasql.md. An axis is selected by indices as in a[x(0:9), y(5)],"
                                + " and by coordinates as in sel(a, lat(45:58)).");
    }

    /** For a function that exists, but was given the arguments that another tool's would take. It may be empty. */
    static String forMisuse(String name, boolean takesClauses) {
        return ForeignNames.advice(name)
                .orElse(
                        takesClauses
                                ? "Axes follow the last argument with no comma, as in avg_cells(c along time)."
                                : "");
    }

    /** Python's {@code dim="time"} would pass for a comparison with a variable that is not there. */
    static void requireNoNamedArguments(Binder binder, Expression.Call call, boolean takesClauses) {
        String advice = forMisuse(call.function(), takesClauses);
        for (int n = 1; n < call.arguments().size() && !advice.isEmpty(); n++) {
            if (call.arguments().get(n) instanceof Expression.Operation comparison
                    && comparison.operator().equals("=")
                    && comparison.operands().get(0) instanceof Expression.Name word
                    && !binder.knows(word.name())) {
                throw ErrorCode.UNKNOWN_VARIABLE
                        .error("there is no variable %s, and arguments have no names", word.name())
                        .advise(advice)
                        .at(word.position());
            }
        }
    }
}
