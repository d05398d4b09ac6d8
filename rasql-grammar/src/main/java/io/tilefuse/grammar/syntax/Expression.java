package io.tilefuse.grammar.syntax;

import io.tilefuse.api.support.Position;
import io.tilefuse.api.type.CellType;
import io.tilefuse.model.array.MemoryArray;
import io.tilefuse.model.type.NullSet;
import java.util.List;
import java.util.Optional;

/** An expression as it was written. Its names are not resolved and it has no type yet. */
public sealed interface Expression {
    /** The operator or keyword that an error's caret should mark. */
    Position position();

    <R> R accept(ExpressionVisitor<R> visitor);

    /** A number or a bool, as the {@linkplain io.tilefuse.api.type.Atom bits} of its one channel. */
    record Literal(Position position, CellType type, List<Long> bits) implements Expression {
        public Literal {
            bits = List.copyOf(bits);
        }

        @Override
        public <R> R accept(ExpressionVisitor<R> visitor) {
            return visitor.literal(this);
        }
    }

    /** What stands between double quotes, backslashes included. */
    record Text(Position position, String value) implements Expression {
        @Override
        public <R> R accept(ExpressionVisitor<R> visitor) {
            return visitor.text(this);
        }
    }

    /** {@code <[0:1] 1, 2>}, whose cells are known to have one type and to fill the domain. */
    record ArrayLiteral(Position position, MemoryArray cells) implements Expression {
        @Override
        public <R> R accept(ExpressionVisitor<R> visitor) {
            return visitor.arrayLiteral(this);
        }
    }

    /** {@code <"host|RASBASE|513">}. */
    record OidLiteral(Position position, long oid) implements Expression {
        @Override
        public <R> R accept(ExpressionVisitor<R> visitor) {
            return visitor.oidLiteral(this);
        }
    }

    /** The variable of a collection, a constructor or a sort. */
    record Name(Position position, String name) implements Expression {
        @Override
        public <R> R accept(ExpressionVisitor<R> visitor) {
            return visitor.name(this);
        }
    }

    /** {@code $1}: an array sent with the statement, counted from 1. */
    record Parameter(Position position, int number) implements Expression {
        @Override
        public <R> R accept(ExpressionVisitor<R> visitor) {
            return visitor.parameter(this);
        }
    }

    /** {@code *} as a bound of a range. */
    record Star(Position position) implements Expression {
        @Override
        public <R> R accept(ExpressionVisitor<R> visitor) {
            return visitor.star(this);
        }
    }

    /** {@code lo:hi}. */
    record Range(Position position, Expression lo, Expression hi) implements Expression {
        @Override
        public <R> R accept(ExpressionVisitor<R> visitor) {
            return visitor.range(this);
        }
    }

    /** A list in square brackets: a domain or a point. */
    record Brackets(Position position, List<Expression> items) implements Expression {
        public Brackets {
            items = List.copyOf(items);
        }

        @Override
        public <R> R accept(ExpressionVisitor<R> visitor) {
            return visitor.brackets(this);
        }
    }

    /** {@code a[...]}, whose selector is a {@link Brackets}, or {@code a sdom(b)}, whose selector is a {@link Call}. */
    record Subset(Position position, Expression source, Expression selector) implements Expression {
        @Override
        public <R> R accept(ExpressionVisitor<R> visitor) {
            return visitor.subset(this);
        }
    }

    /** {@code a[y(0:1), x(1)]}. */
    record NamedSubset(Position position, Expression source, List<AxisSelection> axes) implements Expression {
        public NamedSubset {
            axes = List.copyOf(axes);
        }

        @Override
        public <R> R accept(ExpressionVisitor<R> visitor) {
            return visitor.namedSubset(this);
        }
    }

    /** {@code .red}, {@code .0}, {@code .re} or {@code .lo}. The name has no quotes, and a number is its digits. */
    record Field(Position position, Expression source, String name) implements Expression {
        @Override
        public <R> R accept(ExpressionVisitor<R> visitor) {
            return visitor.field(this);
        }
    }

    /**
     * A prefix, infix or postfix operator, in lower case: one of
     * {@code + - * / = != < <= > >= and or xor not overlay max min}, {@code is null} or {@code is not null}. A
     * {@code -} with one operand negates it.
     */
    record Operation(Position position, String operator, List<Expression> operands) implements Expression {
        public Operation {
            operands = List.copyOf(operands);
        }

        @Override
        public <R> R accept(ExpressionVisitor<R> visitor) {
            return visitor.operation(this);
        }
    }

    /**
     * Any {@code name(arguments)}, with the name in lower case. The function need not exist.
     *
     * @param text the call as it was written, by which a repeat of it can be known; absent if it is long
     */
    record Call(
            Position position, String function, List<Expression> arguments, Reduction reduction, Optional<String> text)
            implements Expression {
        public Call {
            arguments = List.copyOf(arguments);
        }

        @Override
        public <R> R accept(ExpressionVisitor<R> visitor) {
            return visitor.call(this);
        }
    }

    /** {@code (type) operand}. */
    record Cast(Position position, TypeName type, Expression operand) implements Expression {
        @Override
        public <R> R accept(ExpressionVisitor<R> visitor) {
            return visitor.cast(this);
        }
    }

    /** {@code source as name units "K"}, or {@code name: source units "K"} in braces. It has at least one of the two. */
    record Labelled(Position position, Expression source, Optional<String> name, Optional<String> units)
            implements Expression {
        @Override
        public <R> R accept(ExpressionVisitor<R> visitor) {
            return visitor.labelled(this);
        }
    }

    /** Expressions in braces, which become the bands of one value. One that is {@link Labelled} names its field. */
    record Struct(Position position, List<Expression> fields) implements Expression {
        public Struct {
            fields = List.copyOf(fields);
        }

        @Override
        public <R> R accept(ExpressionVisitor<R> visitor) {
            return visitor.struct(this);
        }
    }

    /** {@code source null values [...]}. */
    record NullValues(Position position, Expression source, NullSet nulls) implements Expression {
        @Override
        public <R> R accept(ExpressionVisitor<R> visitor) {
            return visitor.nullValues(this);
        }
    }

    /** {@code case ... end}. With a subject, each branch's condition is a value to compare it with. */
    record Case(Position position, Optional<Expression> subject, List<When> branches, Expression otherwise)
            implements Expression {
        public Case {
            branches = List.copyOf(branches);
        }

        @Override
        public <R> R accept(ExpressionVisitor<R> visitor) {
            return visitor.caseOf(this);
        }
    }

    /** {@code marray x in D values body}. */
    record Marray(Position position, List<IteratorDeclaration> variables, Expression body) implements Expression {
        public Marray {
            variables = List.copyOf(variables);
        }

        @Override
        public <R> R accept(ExpressionVisitor<R> visitor) {
            return visitor.marray(this);
        }
    }

    /**
     * {@code condense + over x in D where filter using body}. The operator is one of {@code + * min max and or xor}.
     */
    record Condense(
            Position position,
            String operator,
            List<IteratorDeclaration> variables,
            Optional<Expression> filter,
            Expression body)
            implements Expression {
        public Condense {
            variables = List.copyOf(variables);
        }

        @Override
        public <R> R accept(ExpressionVisitor<R> visitor) {
            return visitor.condense(this);
        }
    }

    /** {@code concat a with b along axis}. */
    record Concat(Position position, List<Expression> operands, AxisName axis) implements Expression {
        public Concat {
            operands = List.copyOf(operands);
        }

        @Override
        public <R> R accept(ExpressionVisitor<R> visitor) {
            return visitor.concat(this);
        }
    }

    /** {@code flip source along axis}. */
    record Flip(Position position, Expression source, AxisName axis) implements Expression {
        @Override
        public <R> R accept(ExpressionVisitor<R> visitor) {
            return visitor.flip(this);
        }
    }

    /** {@code sort source along axis as variable by key}. */
    record Sort(
            Position position, Expression source, AxisName axis, String variable, boolean descending, Expression key)
            implements Expression {
        @Override
        public <R> R accept(ExpressionVisitor<R> visitor) {
            return visitor.sort(this);
        }
    }

    /** {@code clip(source, shape)}. */
    record Clip(Position position, Expression source, ClipShape shape, boolean withCoordinates) implements Expression {
        @Override
        public <R> R accept(ExpressionVisitor<R> visitor) {
            return visitor.clip(this);
        }
    }

    /** {@code sel(source, criteria)}. */
    record Sel(Position position, Expression source, List<Criterion> criteria) implements Expression {
        public Sel {
            criteria = List.copyOf(criteria);
        }

        @Override
        public <R> R accept(ExpressionVisitor<R> visitor) {
            return visitor.sel(this);
        }
    }

    /** Another view of the source. Only programs make this node. */
    record Restated(Position position, Expression source, Restatement how) implements Expression {
        @Override
        public <R> R accept(ExpressionVisitor<R> visitor) {
            return visitor.restated(this);
        }
    }

    /** {@code null}, as a branch of a {@code case}. */
    record Null(Position position) implements Expression {
        @Override
        public <R> R accept(ExpressionVisitor<R> visitor) {
            return visitor.missing(this);
        }
    }
}
