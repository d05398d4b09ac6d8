package io.tilefuse.jit.ir;

import io.tilefuse.api.type.Atom;

/** A stream that carries values from one loop to a later one: one for each cell if it varies, else one for each row. */
public record ScratchStream(Atom cell, boolean varies) {}
