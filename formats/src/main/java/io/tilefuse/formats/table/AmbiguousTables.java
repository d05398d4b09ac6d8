package io.tilefuse.formats.table;

import java.util.List;
import java.util.regex.Pattern;

/** Refuses the tables of one column that have a second reading. */
final class AmbiguousTables {
    private static final Pattern NUMBER_WORD = Pattern.compile("(?<![\\p{L}\\d_])\\d");
    private static final Pattern FRACTION_WORD = Pattern.compile("\\d\\.\\d");

    private AmbiguousTables() {}

    /** One column with decimal commas looks like two of whole numbers, but for its header or a leading zero. */
    static void requireSeparatingCommas(TableBody body) {
        Heading heading = body.heading();
        int first = body.above().size();
        List<TableLine> lines = body.sample();
        if (heading.end() == 2
                && heading.header().fields().isEmpty()
                && lines.stream()
                        .allMatch(line ->
                                line.field(0).matches("-?\\d+") && line.field(1).matches("\\d+"))
                && ((first > 0
                                && body.above().get(first - 1).fields().size() == 1
                                && body.above().get(first - 1).number() + 1
                                        == heading.first().number())
                        || lines.stream()
                                .anyMatch(line -> line.field(1).matches("0\\d+")
                                        || line.field(0).equals("-0")))) {
            throw heading.first()
                    .error("may be two numbers, or one with a decimal comma")
                    .advise("Give the table a header that names both columns, or save it with a decimal point.");
        }
    }

    /** In one column, a spoilt first cell such as {@code about 1.5} looks like the last line of the title. */
    static void requireNoCellAbove(List<TableLine> title) {
        if (title.isEmpty()) {
            return;
        }
        TableLine last = title.get(title.size() - 1);
        boolean second = title.size() > 1 && title.get(title.size() - 2).number() + 1 == last.number();
        String text = String.join(" ", last.fields());
        if (!last.isComment()
                && (second ? NUMBER_WORD : FRACTION_WORD).matcher(text).find()) {
            throw last.error("has '%.60s', which may be a header or a cell", text)
                    .advise("If it is a header, start it with '#'. If it is a cell, leave only its number.");
        }
    }
}
