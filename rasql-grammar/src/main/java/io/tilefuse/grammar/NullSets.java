package io.tilefuse.grammar;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.support.Position;
import io.tilefuse.grammar.generated.RasqlParser.NullRangeContext;
import io.tilefuse.grammar.generated.RasqlParser.NullSetContext;
import io.tilefuse.model.type.NullSet;

/** Reads {@code null values [...]}. */
final class NullSets {
    private NullSets() {}

    static NullSet build(NullSetContext set) {
        return new NullSet(set.items.stream().map(NullSets::range).toList());
    }

    private static NullSet.Range range(NullRangeContext range) {
        Position position = Tokens.position(range.start);
        if (range.refused != null) {
            throw ErrorCode.BAD_NULL_VALUE
                    .error("a null value cannot be a struct")
                    .advise("List plain numbers. Each applies to every band.")
                    .at(position);
        }
        double lo =
                range.lo == null ? -Double.MAX_VALUE : LiteralValue.of(range.lo).toDouble();
        if (range.lo != null && range.colon == null) {
            return new NullSet.Range(lo, lo);
        }
        double hi =
                range.hi == null ? Double.MAX_VALUE : LiteralValue.of(range.hi).toDouble();
        if (Double.isNaN(lo) || Double.isNaN(hi)) {
            throw ErrorCode.BAD_NULL_VALUE
                    .error("nan cannot bound a range of null values")
                    .advise("List it by itself, as in [nan, 0:9].")
                    .at(position);
        }
        if (lo > hi) {
            throw ErrorCode.BAD_INTERVAL
                    .error("this range of null values runs backwards")
                    .advise("Write the lower bound first.")
                    .at(position);
        }
        return new NullSet.Range(lo, hi);
    }
}
