package io.tilefuse.jit.lower;

import io.tilefuse.jit.ir.Instruction;
import io.tilefuse.jit.ir.MachineType;

/** What a back end can take in one loop. In both questions, {@code operand} is the type of the last operand. */
public interface BackEndLimits {
    /** The interpreter's: any program is one loop. */
    BackEndLimits ONE_LOOP = new BackEndLimits() {
        @Override
        public int budget() {
            return Integer.MAX_VALUE;
        }

        @Override
        public int longestChain() {
            return Integer.MAX_VALUE;
        }

        @Override
        public boolean holdsValuesInStrips() {
            return true;
        }
    };

    /** The most that the instructions of one loop may cost together. */
    int budget();

    /**
     * The most instructions of one loop that may each wait for the one before. The processor hides such waits by
     * starting on the next cells, but it looks only so far ahead.
     */
    default int longestChain() {
        return 16;
    }

    /** Whether a loop's values each fill a strip in memory, rather than one of the processor's registers. */
    default boolean holdsValuesInStrips() {
        return false;
    }

    /** A load, a store and a plain operation cost 1. */
    default int cost(Instruction instruction, MachineType operand) {
        return 1;
    }

    default Company company(Instruction instruction, MachineType operand) {
        return Company.ANY;
    }

    /** Which instructions may share a loop. */
    enum Company {
        /** Vector work that suits any number of lanes. */
        ANY,
        /** Costly work on 32-bit lanes, which a 64-bit value in the same loop would slow to half the speed. */
        NARROW,
        /** Work on 64-bit lanes. */
        WIDE,
        /** Work that has no vector form. */
        SCALAR;

        boolean admits(Company other) {
            return this == other || (this != SCALAR && other != SCALAR && (this == ANY || other == ANY));
        }
    }
}
