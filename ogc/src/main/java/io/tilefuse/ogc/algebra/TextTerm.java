package io.tilefuse.ogc.algebra;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.support.Position;
import java.util.List;
import java.util.stream.IntStream;

/** A string, which inside an iterator over dates may be another in each row. */
public record TextTerm(IteratorRows rows, List<String> texts) implements WcpsTerm {
    private static final int LONGEST_JOINED = 200;

    public static TextTerm of(String text) {
        return new TextTerm(IteratorRows.NONE, List.of(text));
    }

    public boolean isConstant() {
        return rows.equals(IteratorRows.NONE);
    }

    /** The strings in the rows of an iterator that lies within this one's. */
    public List<String> in(IteratorRows inner) {
        return inner.spread(rows, texts);
    }

    /** This string and then another. Two parts of a date get the sign that belongs between them. */
    public TextTerm joined(TextTerm next) {
        IteratorRows both = rows.inner(next.rows);
        List<String> heads = in(both);
        List<String> tails = next.in(both);
        return new TextTerm(
                both,
                IntStream.range(0, both.size())
                        .mapToObj(row -> join(heads.get(row), tails.get(row)))
                        .toList());
    }

    /** The result of {@code =} or {@code !=}. */
    public CoverageTerm equalTo(TextTerm other, String operator) {
        IteratorRows both = rows.inner(other.rows);
        List<String> ours = in(both);
        List<String> theirs = other.in(both);
        CoverageTerm same = both.integers(
                IntStream.range(0, both.size())
                        .mapToLong(row -> ours.get(row).equals(theirs.get(row)) ? 1 : 0)
                        .toArray(),
                false);
        return same.with(Trees.operation(Position.NOWHERE, operator, same.tree(), Trees.integer(1)));
    }

    private static String join(String head, String tail) {
        if (head.length() + tail.length() > LONGEST_JOINED) {
            throw ErrorCode.LIMIT_EXCEEDED.error("a joined string may have at most %d characters", LONGEST_JOINED);
        }
        if (head.isEmpty()
                || tail.isEmpty()
                || !Character.isDigit(head.charAt(head.length() - 1))
                || !Character.isDigit(tail.charAt(0))) {
            return head + tail;
        }
        boolean hasDay = head.indexOf('-', 1) != head.lastIndexOf('-');
        return head + (head.contains("T") ? ":" : hasDay ? "T" : "-") + tail;
    }

    @Override
    public String describe() {
        return "a string";
    }
}
