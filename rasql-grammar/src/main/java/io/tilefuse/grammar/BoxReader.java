package io.tilefuse.grammar;

import io.tilefuse.api.RasqlException;
import io.tilefuse.grammar.generated.RasqlParser.BoxContext;
import io.tilefuse.grammar.generated.RasqlParser.LimitContext;
import io.tilefuse.grammar.generated.RasqlParser.WholeContext;
import io.tilefuse.model.space.Interval;
import java.util.List;
import org.antlr.v4.runtime.Token;

/** Reads the intervals that declarations and layouts write with plain numbers. */
final class BoxReader {
    private BoxReader() {}

    static List<Interval> intervals(BoxContext box) {
        SyntaxLimit.AXES.check(box.sides.size(), box.start);
        return box.sides.stream()
                .map(side -> interval(side.lo, side.hi == null ? side.lo : side.hi))
                .toList();
    }

    static Interval interval(LimitContext lo, LimitContext hi) {
        return interval(
                lo.value == null ? Interval.OPEN_LO : whole(lo.value),
                hi.value == null ? Interval.OPEN_HI : whole(hi.value),
                lo.start);
    }

    static Interval interval(long lo, long hi, Token place) {
        try {
            return new Interval(lo, hi);
        } catch (RasqlException backwards) {
            throw backwards.at(Tokens.position(place));
        }
    }

    static long whole(WholeContext number) {
        return LiteralValue.whole(number.sign, number.digits);
    }
}
