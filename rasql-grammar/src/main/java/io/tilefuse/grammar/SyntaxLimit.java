package io.tilefuse.grammar;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.support.Position;
import io.tilefuse.model.space.Domain;
import org.antlr.v4.runtime.Token;

/** The bounds on a statement's size. They keep the time, memory and stack of every later pass in check. */
record SyntaxLimit(int most, String what, String advice) {
    static final SyntaxLimit AXES = new SyntaxLimit(Domain.MOST_AXES, "axes in one domain", "Use fewer axes.");
    static final SyntaxLimit BANDS =
            new SyntaxLimit(65_536, "bands in a cell of an array literal", "Make the bands an axis.");
    static final SyntaxLimit LETS = new SyntaxLimit(
            1000, "names after let", "Write the repetition with condense, or store a part with select ... into.");

    static SyntaxLimit characters(TextLimits limits) {
        return new SyntaxLimit(
                limits.characters(), "characters", "Send large arrays as files, and name them $1, $2 and so on.");
    }

    static SyntaxLimit tokens(TextLimits limits) {
        return new SyntaxLimit(limits.tokens(), "tokens outside array literals", "Split it into several statements.");
    }

    static SyntaxLimit nesting(TextLimits limits) {
        return new SyntaxLimit(
                limits.nesting(), "levels of nesting", "Store an inner part with select ... into, and use it by name.");
    }

    static SyntaxLimit depth(TextLimits limits) {
        return new SyntaxLimit(
                limits.depth(), "operations that each use the one before", "Write the repetition with condense.");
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
