package io.tilefuse.binder.bind;

import io.tilefuse.api.type.Atom;
import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.binder.value.Span;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.model.axes.DatePart;
import io.tilefuse.model.axes.Labels;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Optional;

/**
 * Leads to {@code sel} from the other ways in which people try to select by coordinates. The usual advice for those
 * mistakes, to cast a number or to pad the array, would give cells from the wrong place.
 */
final class SelAdvice {
    static final String FOR_CONDITION =
            "A where keeps or drops whole arrays. To select cells by their coordinates, write"
                    + " sel(a, lat(45:58)), and to mask them, case when b then a else null end. To test an array, condense it with"
                    + " some_cells or all_cells.";

    private SelAdvice() {}

    /** For a subset with a wrong index on an axis that has coordinates, given as it was written if that is known. */
    static String forIndex(Span axis, Optional<String> written) {
        return "Brackets take indices, and those of %s are %s. To select by coordinates, write %s"
                .formatted(axis.name(), axis, selection("a", axis.name(), axis, written));
    }

    /**
     * For a word that is no variable and no field, if it names an axis of the array or a part of its dates.
     *
     * @param wanted the coordinate or the range that it was compared with
     */
    static Optional<String> forWord(BoundCells array, String variable, String word, Optional<String> wanted) {
        Optional<Span> axis = AxisNames.lookUp(array, word).map(array.axes()::get);
        if (axis.isPresent()) {
            String asArray = axis.get().coordinates().orElse(null) instanceof Labels
                    ? ""
                    : " To compute with its coordinates, write coord(%s, %s).".formatted(variable, quoted(word));
            return axis.filter(found -> found.coordinates().isPresent())
                    .map(found -> word + " is an axis. To select on it, write "
                            + selection(variable, word, found, wanted) + asArray);
        }
        if (DatePart.named(word).isPresent() && AxisNames.lookUp(array, "time").isPresent()) {
            return Optional.of(
                    "Select by a part of the date with sel(%1$s, time.%2$s(%3$s)), or get it as coord(%1$s, time.%2$s)."
                            .formatted(variable, word, wanted.orElse("...")));
        }
        return AxisNames.placeAdvice(array, word);
    }

    /** No value is made up, since whoever copied it would get the cells of another place. */
    private static String selection(String variable, String word, Span axis, Optional<String> written) {
        boolean isText = axis.meaning().withoutMesh().numbers().isEmpty();
        Optional<String> value = written.filter(text -> text.contains("\"") == isText);
        return "sel(%s, %s(%s)).".formatted(variable, quoted(word), value.orElse(isText ? "\"...\"" : "..."))
                + (value.isPresent()
                        ? ""
                        : " It has " + axis.coordinates().orElseThrow().describe() + ".");
    }

    /** What {@code sel} takes in the place of a comparison of an axis with a literal. */
    static Optional<String> wantedBy(Expression.Operation comparison) {
        return written(comparison.operands().get(comparison.operands().size() - 1))
                .flatMap(value -> switch (comparison.operator()) {
                    case "=" -> Optional.of(value);
                    case ">", ">=" -> Optional.of(value + ":*");
                    case "<", "<=" -> Optional.of("*:" + value);
                    default -> Optional.empty();
                });
    }

    /** The text of a number, a string, or a range of them. */
    static Optional<String> written(Expression item) {
        if (item instanceof Expression.Range range) {
            return written(range.lo()).flatMap(lo -> written(range.hi()).map(hi -> lo + ":" + hi));
        }
        if (item instanceof Expression.Literal literal && literal.type() instanceof Atom type) {
            double number = type.toDouble(literal.bits().get(0));
            return Optional.of(number)
                    .filter(Double::isFinite)
                    .map(finite -> new BigDecimal(finite, new MathContext(type == Atom.FLOAT ? 7 : 15))
                            .stripTrailingZeros()
                            .toPlainString());
        }
        if (item instanceof Expression.Text text) {
            return Optional.of('"' + text.value() + '"');
        }
        return item instanceof Expression.Star ? Optional.of("*") : Optional.empty();
    }

    private static String quoted(String name) {
        return name.matches("[A-Za-z_]\\w*") ? name : '"' + name + '"';
    }
}
