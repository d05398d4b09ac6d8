package io.tilefuse.formats.hdf5;

import io.tilefuse.api.type.Atom;
import java.util.Arrays;

/** The descriptions of types and extents that a writer needs. */
final class TypeMessages {
    /** Of a pointer into a heap: a length, the heap's address and a number. */
    static final int POINTER_BYTES = 16;

    private static final int VERSION_1 = 0x10;

    private TypeMessages() {}

    static FieldBuffer of(Atom type) {
        int bits = type.bytes() * Byte.SIZE;
        if (!type.isFloating()) {
            return start(0, type.isSigned() ? 0x08 : 0, type.bytes())
                    .number(0, 2)
                    .number(bits, 2);
        }
        int mantissa = type == Atom.FLOAT ? 23 : 52;
        int exponent = bits - 1 - mantissa;
        // The flags say that the mantissa's first bit is implied, and where the sign is.
        return start(1, 0x20 | (bits - 1) << 8, type.bytes())
                .number(0, 2)
                .number(bits, 2)
                .octets(mantissa, exponent, 0, mantissa)
                .number((1 << (exponent - 1)) - 1, 4);
    }

    static FieldBuffer fixedText(int bytes) {
        return start(3, 0, bytes);
    }

    /** UTF-8 text in a heap. */
    static FieldBuffer text() {
        return start(9, 0x101, POINTER_BYTES).add(of(Atom.CHAR));
    }

    /** A list of references to objects, in a heap. */
    static FieldBuffer references() {
        return start(9, 0, POINTER_BYTES).add(reference());
    }

    /** How a scale names a dataset that uses it: a reference and an axis, in 12 bytes. */
    static FieldBuffer use() {
        return new FieldBuffer()
                .octets(0x30 | 6)
                .number(2, 3)
                .number(12, 4)
                .text("dataset\0")
                .octets(0)
                .add(reference())
                .text("dimension\0")
                .octets(8)
                .add(of(Atom.LONG));
    }

    /** With no extents, a scalar. */
    static FieldBuffer space(long... extents) {
        FieldBuffer space = new FieldBuffer().octets(2, extents.length, 0, extents.length == 0 ? 0 : 1);
        Arrays.stream(extents).forEach(space::wide);
        return space;
    }

    private static FieldBuffer reference() {
        return start(7, 0, Long.BYTES);
    }

    private static FieldBuffer start(int typeClass, int flags, int bytes) {
        return new FieldBuffer().octets(VERSION_1 | typeClass).number(flags, 3).number(bytes, 4);
    }
}
