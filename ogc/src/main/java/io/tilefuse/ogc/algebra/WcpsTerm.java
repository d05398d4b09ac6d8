package io.tilefuse.ogc.algebra;

import io.tilefuse.api.ErrorCode;

/** What an expression of WCPS stands for. */
public interface WcpsTerm {
    /** What this is, for an error message: "a string". */
    String describe();

    /** This term as one of a kind, which the message of the error calls by the given words. */
    default <T extends WcpsTerm> T as(Class<T> kind, String wanted) {
        if (!kind.isInstance(this)) {
            throw ErrorCode.BAD_OPERAND.error("%s is needed here, not %s", wanted, describe());
        }
        return kind.cast(this);
    }

    /** A coverage or a scalar. */
    default CoverageTerm cells() {
        return as(CoverageTerm.class, "a coverage or a number");
    }

    /** A coverage that has axes. */
    default CoverageTerm array() {
        if (!(this instanceof CoverageTerm cells) || cells.isScalar()) {
            throw ErrorCode.ARRAY_EXPECTED.error("a coverage is needed here, not %s", describe());
        }
        return cells;
    }

    /** A string that depends on no iterator. */
    default String string() {
        TextTerm text = as(TextTerm.class, "a string");
        if (!text.isConstant()) {
            throw ErrorCode.BAD_OPERAND.error("this string must not depend on an iterator");
        }
        return text.texts().get(0);
    }
}
