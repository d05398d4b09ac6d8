package io.tilefuse.grammar;

import io.tilefuse.model.Domain;
import io.tilefuse.model.ErrorCode;
import io.tilefuse.model.Position;
import org.antlr.v4.runtime.Token;

/** The bounds on a statement's size. They keep the time, memory and stack of every later pass in check. */
enum Limit {
    CHARACTERS(64 << 20, "characters", "Send large arrays as files, and name them $1, $2 and so on."),
    TOKENS(1_000_000, "tokens outside array literals", "Split it into several statements."),
    NESTING(1_000, "levels of nesting", "Store an inner part with select ... into, and use it by name."),
    DEPTH(10_000, "operations that each use the one before", "Write the repetition with condense."),
    AXES(Domain.MOST_AXES, "axes in one domain", "Use fewer axes."),
    BANDS(65_536, "bands in a cell of an array literal", "Make the bands an axis.");

    private final int most;
    private final String what;
    private final String advice;

    Limit(int most, String what, String advice) {
        this.most = most;
        this.what = what;
        this.advice = advice;
    }

    void check(int count, Token place) {
        if (count > most) {
            check(count, Tokens.position(place));
        }
    }

    void check(int count, Position place) {
        if (count > most) {
            throw ErrorCode.LIMIT_EXCEEDED
                    .error("a statement may have at most %,d %s", most, what)
                    .advise(advice)
                    .at(place);
        }
    }
}
