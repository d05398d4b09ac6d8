package io.tilefuse.binder.value;

import io.tilefuse.model.tree.Expr;
import java.util.List;
import java.util.Optional;

/** The meaning of an expression, before anything is computed. */
public sealed interface Value permits BoundCells, Value.Bounds, Value.Tuple, Value.Cursor, Value.Text, Value.Encoded {
    /** What this is, for an error message: "an array of char". */
    String describe();

    /** An interval of {@code int64} coordinates. A bound written {@code *} is absent. */
    record Bounds(Optional<Expr> lo, Optional<Expr> hi) implements Value {
        @Override
        public String describe() {
            return "an interval";
        }
    }

    /** A bracket list. It is a domain if any item is an interval, and else a point. */
    record Tuple(List<Value> items) implements Value {
        public boolean isPoint() {
            return items.stream().noneMatch(Bounds.class::isInstance);
        }

        @Override
        public String describe() {
            return isPoint() ? "a point" : "a domain";
        }
    }

    /** The variable of a constructor. It is a point where one is wanted, and otherwise its first coordinate. */
    record Cursor(List<BoundCells> coordinates) implements Value {
        @Override
        public String describe() {
            return "an iterator";
        }
    }

    /** A string. */
    record Text(String text) implements Value {
        @Override
        public String describe() {
            return "a string";
        }
    }

    /** The result of {@code encode}, with the cells as the encoder wants them. */
    record Encoded(Encoding encoding, BoundCells cells) implements Value {
        @Override
        public String describe() {
            return "an encoded array";
        }
    }
}
