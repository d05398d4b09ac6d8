package io.tilefuse.model.axes;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The attribute {@code cell_methods} of the CF conventions, such as {@code area: mean time: maximum}. It says what has
 * been done along which axes, in that order.
 */
public record CellMethods(String text) {
    public static final String ATTRIBUTE = "cell_methods";
    public static final CellMethods NONE = new CellMethods("");

    /** A remark in parentheses, which may hold anything, or else a word, which is a name if it ends in a colon. */
    private static final Pattern TOKEN = Pattern.compile("\\([^)]*+\\)?|([^\\s:(]++)(:?)");

    /** What was done along some axes. The words are the method, and then such as {@code within years}. */
    public record Entry(List<String> names, List<String> words) {
        public String method() {
            return words.isEmpty() ? "" : words.get(0);
        }
    }

    public static CellMethods of(Band band) {
        return new CellMethods(band.text(ATTRIBUTE));
    }

    public List<Entry> entries() {
        List<Entry> entries = new ArrayList<>();
        for (Matcher token = TOKEN.matcher(text); token.find(); ) {
            if (token.group(1) == null) {
                continue;
            }
            boolean isName = !token.group(2).isEmpty();
            if (entries.isEmpty()
                    || (isName && !entries.get(entries.size() - 1).words().isEmpty())) {
                entries.add(new Entry(new ArrayList<>(), new ArrayList<>()));
            }
            Entry entry = entries.get(entries.size() - 1);
            (isName ? entry.names() : entry.words()).add(token.group(1));
        }
        return entries;
    }

    /** What was last done along an axis that has one of these names. */
    public Optional<Entry> lastAlong(List<String> names) {
        return entries().stream()
                .filter(entry -> entry.names().stream().anyMatch(names::contains))
                .reduce((earlier, later) -> later);
    }

    public CellMethods followedBy(String entries) {
        return new CellMethods((text + " " + entries).strip());
    }

    /** These methods along axes that have other names. */
    public CellMethods renamed(UnaryOperator<String> name) {
        return new CellMethods(TOKEN.matcher(text)
                .replaceAll(token -> Matcher.quoteReplacement(
                        ":".equals(token.group(2)) ? name.apply(token.group(1)) + ":" : token.group())));
    }

    /** The band with these methods in the place of its own. */
    public Band describe(Band band) {
        return band.withText(ATTRIBUTE, text);
    }
}
