package io.tilefuse.model.ops;

import static io.tilefuse.model.tree.Exprs.not;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Primitive;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** The table of cell operations. A new operation is one row here. */
public enum CellOp {
    ADD(Typing.WIDENING, 2, ArithmeticFormulas.exact(Primitive.ADD), "+"),
    SUBTRACT(Typing.SIGNED_WIDENING, 2, ArithmeticFormulas.exact(Primitive.SUBTRACT), "-"),
    MULTIPLY(Typing.WIDENING, 2, ArithmeticFormulas.exact(Primitive.MULTIPLY), "*"),
    DIVIDE(Typing.FLOATING, Primitive.DIVIDE, "/"),
    DIV(Typing.WIDENING, 2, ArithmeticFormulas.division(Primitive.DIVIDE), "div"),
    MOD(Typing.WIDENING, 2, ArithmeticFormulas.division(Primitive.REMAINDER), "mod"),
    POW(Typing.FLOATING, Primitive.POW, "pow", "power"),
    ATAN2(Typing.SOME_FLOATING, Primitive.ATAN2, "atan2", "arctan2"),
    MAX(Typing.EQUAL_TYPES, 2, (type, x) -> Exprs.select(Comparisons.less(x[1], x[0]), x[0], x[1]), "max"),
    MIN(Typing.EQUAL_TYPES, 2, (type, x) -> Exprs.select(Comparisons.less(x[0], x[1]), x[0], x[1]), "min"),
    ABS(Typing.EQUAL_TYPES, 1, (type, x) -> ArithmeticFormulas.abs(x[0]), "abs"),
    ROUND(Typing.FLOATING, 1, (type, x) -> ArithmeticFormulas.round(Exprs.convert(x[0], type)), "round"),
    FLOOR(Typing.FLOATING, Primitive.FLOOR, "floor"),
    CEIL(Typing.FLOATING, Primitive.CEIL, "ceil"),
    SQRT(Typing.FLOATING, Primitive.SQRT, "sqrt"),
    EXP(Typing.FLOATING, Primitive.EXP, "exp"),
    LN(Typing.FLOATING, Primitive.LN, "ln"),
    LOG(Typing.FLOATING, Primitive.LOG10, "log"),
    SIN(Typing.FLOATING, Primitive.SIN, "sin"),
    COS(Typing.FLOATING, Primitive.COS, "cos"),
    TAN(Typing.FLOATING, Primitive.TAN, "tan"),
    SINH(Typing.FLOATING, Primitive.SINH, "sinh"),
    COSH(Typing.FLOATING, Primitive.COSH, "cosh"),
    TANH(Typing.FLOATING, Primitive.TANH, "tanh"),
    ASIN(Typing.FLOATING, Primitive.ASIN, "arcsin", "asin"),
    ACOS(Typing.FLOATING, Primitive.ACOS, "arccos", "acos"),
    ATAN(Typing.FLOATING, Primitive.ATAN, "arctan", "atan"),
    EQUAL(Typing.COMPARISON, 2, (type, x) -> Comparisons.same(x[0], x[1]), "="),
    NOT_EQUAL(Typing.COMPARISON, 2, (type, x) -> not(Comparisons.same(x[0], x[1])), "!="),
    LESS(Typing.COMPARISON, 2, (type, x) -> Comparisons.less(x[0], x[1]), "<"),
    LESS_EQUAL(Typing.COMPARISON, 2, (type, x) -> Comparisons.lessOrEqual(x[0], x[1]), "<="),
    GREATER(Typing.COMPARISON, 2, (type, x) -> Comparisons.less(x[1], x[0]), ">"),
    GREATER_EQUAL(Typing.COMPARISON, 2, (type, x) -> Comparisons.lessOrEqual(x[1], x[0]), ">="),
    BIT(Typing.BIT_TEST, 2, (type, x) -> ArithmeticFormulas.bit(x[0], x[1]), "bit"),
    AND(Typing.LOGICAL, Primitive.AND, "and"),
    OR(Typing.LOGICAL, Primitive.OR, "or"),
    XOR(Typing.LOGICAL, Primitive.XOR, "xor"),
    NOT(Typing.LOGICAL, Primitive.NOT, "not");

    private static final Map<String, CellOp> BY_SPELLING = new TreeMap<>();

    static {
        for (CellOp op : values()) {
            op.spellings.forEach(spelling -> BY_SPELLING.put(spelling, op));
        }
    }

    private final Typing typing;
    private final int arity;

    @SuppressWarnings("ImmutableEnumChecker") // Formulas hold no state.
    private final Formula formula;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> spellings;

    CellOp(Typing typing, int arity, Formula formula, String... spellings) {
        this.typing = typing;
        this.arity = arity;
        this.formula = formula;
        this.spellings = List.of(spellings);
    }

    /** An operation that is one primitive, on operands converted to the result's type. */
    CellOp(Typing typing, Primitive primitive, String... spellings) {
        this(typing, primitive.arity(), (type, x) -> ArithmeticFormulas.in(type, primitive, x), spellings);
    }

    public static Optional<CellOp> spelled(String spelling) {
        return Optional.ofNullable(BY_SPELLING.get(spelling));
    }

    public static Set<String> spellings() {
        return Collections.unmodifiableSet(BY_SPELLING.keySet());
    }

    public Typing typing() {
        return typing;
    }

    public int arity() {
        return arity;
    }

    /** The operation's value, or a {@link RasqlException} if it does not take operands of these types. */
    public Expr apply(Expr... operands) {
        Atom type = typing.result(this, operands[0].type(), operands[operands.length - 1].type());
        return formula.build(type, operands);
    }

    @Override
    public String toString() {
        return spellings.get(0);
    }
}
