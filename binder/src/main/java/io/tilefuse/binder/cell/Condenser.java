package io.tilefuse.binder.cell;

import io.tilefuse.model.axes.Band;
import java.util.List;
import java.util.stream.Stream;

/** The ways to make one cell of many, under the names of their functions and their {@code condense} operators. */
public enum Condenser {
    SUM("add_cells", "+"),
    PRODUCT("*"),
    MEAN("avg_cells"),
    COUNT("count_cells"),
    MIN("min_cells"),
    MAX("max_cells"),
    /** As {@link #MIN}, but it picks one whole struct. */
    LEAST("min"),
    /** As {@link #MAX}, but it picks one whole struct. */
    GREATEST("max"),
    ALL("all_cells", "and"),
    SOME("some_cells", "or"),
    PARITY("xor"),
    VARIANCE("var_pop"),
    SAMPLE_VARIANCE("var_samp"),
    DEVIATION("stddev_pop"),
    SAMPLE_DEVIATION("stddev_samp");

    private final String name;
    private final String operator;

    Condenser(String name, String operator) {
        this.name = name;
        this.operator = operator;
    }

    Condenser(String name) {
        this(name, name);
    }

    /** The condensers that a query calls as functions. */
    public static List<Condenser> functions() {
        return Stream.of(values())
                .filter(condenser -> condenser.name.contains("_"))
                .toList();
    }

    public static Condenser ofOperator(String operator) {
        return Stream.of(values())
                .filter(condenser -> condenser.operator.equals(operator))
                .findFirst()
                .orElseThrow();
    }

    /** Whether the result is a quantity of the same kind as the cells. */
    boolean keepsUnit(Band band) {
        return switch (this) {
            case MEAN, MIN, MAX, LEAST, GREATEST -> true;
            // The offset of packed cells must not be added to their spread.
            case DEVIATION, SAMPLE_DEVIATION -> band.packing().isEmpty();
            default -> false;
        };
    }

    @Override
    public String toString() {
        return name;
    }
}
