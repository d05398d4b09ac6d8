package io.tilefuse.engine.cut;

import io.tilefuse.api.type.Atom;
import io.tilefuse.jit.run.PrimitiveMethod;
import io.tilefuse.model.plan.Program;
import io.tilefuse.model.plan.Step;

/**
 * Rough nanoseconds for each cell of a picture, by which a cut is judged. Cells are more to send than their colours, so a
 * cut is a wager that the picture will be drawn again from them.
 *
 * @param onServer what the browser's part would take on the server
 * @param inBrowser what it takes there, where vectors are short and only some functions have a vector form
 */
public record CutCosts(double onServer, double inBrowser) {
    /** At 100 Mbit/s. */
    private static final double SENDING_A_BYTE = 80;

    /** Colouring a cell, and compressing and sending its pixel. */
    private static final double DRAWING = 64;

    /** Dragging a number for a second draws about so often. */
    private static final int REDRAWS = 16;

    /** A tile then takes 10 ms, so a screen takes about what it would take to ask the server. */
    private static final double BRIEF = 150;

    private static final CutCosts SIMPLE = new CutCosts(0.05, 0.15);
    private static final CutCosts DIVISION = new CutCosts(0.3, 0.6);
    private static final CutCosts SERIES = new CutCosts(1, 5);
    private static final CutCosts LIBRARY_FUNCTION = new CutCosts(1.6, 20);

    static CutCosts of(Program program) {
        double onServer = 0;
        double inBrowser = 0;
        for (Step step : program.steps()) {
            if (step instanceof Step.Operation operation) {
                CutCosts each = switch (operation.primitive()) {
                    case DIVIDE, REMAINDER, SQRT -> DIVISION;
                    case EXP, LN, SIN, COS -> SERIES;
                    default -> PrimitiveMethod.isTranscendental(operation.primitive()) ? LIBRARY_FUNCTION : SIMPLE;
                };
                onServer += each.onServer;
                inBrowser += each.inBrowser;
            }
        }
        return new CutCosts(onServer, inBrowser);
    }

    /** Most tiles of a mask are the same in every row, and such a tile is sent as one row. */
    static double bytesOf(Atom type) {
        return type == Atom.BOOL ? 0.25 : type.bytes();
    }

    /** Whether the drawing that the server is spared is worth sending so many bytes for each cell. */
    boolean justify(double bytes) {
        return bytes * SENDING_A_BYTE <= REDRAWS * (DRAWING + onServer);
    }

    /** Whether one browser is quick enough to draw a whole screen by itself. */
    public boolean isBrief() {
        return inBrowser <= BRIEF;
    }

    /** A measure of a tile's work, by which a device's speed carries over from one picture to the next. */
    public double work() {
        return DRAWING + inBrowser;
    }
}
