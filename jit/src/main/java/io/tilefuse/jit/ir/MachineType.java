package io.tilefuse.jit.ir;

import io.tilefuse.api.type.Atom;

/** The types that a machine computes in. The integers are signed. */
public enum MachineType {
    BOOL(Atom.LONG),
    INT(Atom.LONG),
    LONG(Atom.INT64),
    FLOAT(Atom.FLOAT),
    DOUBLE(Atom.DOUBLE);

    private final Atom storage;

    MachineType(Atom storage) {
        this.storage = storage;
    }

    /** The type of the number that loading such a cell gives. */
    public static MachineType of(Atom cell) {
        return switch (cell) {
            case BOOL, CHAR, OCTET, USHORT, SHORT, ULONG, LONG -> INT;
            case UINT64, INT64 -> LONG;
            case FLOAT -> FLOAT;
            case DOUBLE -> DOUBLE;
        };
    }

    /** The cells that hold such values with no change of width. A bool is held as 0 or 1. */
    public Atom storage() {
        return storage;
    }

    public boolean isFloating() {
        return this == FLOAT || this == DOUBLE;
    }

    /** Whether values have 64 bits. */
    public boolean isWide() {
        return this == LONG || this == DOUBLE;
    }
}
