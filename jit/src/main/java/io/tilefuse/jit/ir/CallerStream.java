package io.tilefuse.jit.ir;

import io.tilefuse.api.type.Atom;

/**
 * A stream that the caller supplies.
 *
 * @param index its place among the call's inputs, ramps or outputs
 * @param varies whether it may change along a row
 */
public record CallerStream(Role role, int index, Atom cell, boolean varies) {
    public enum Role {
        INPUT,
        RAMP,
        STORE,
        /** A reduction cell by cell. */
        ACCUMULATE,
        /** A reduction of whole rows. */
        FOLD,
        SCATTER;

        public boolean isOutput() {
            return this != INPUT && this != RAMP;
        }
    }
}
