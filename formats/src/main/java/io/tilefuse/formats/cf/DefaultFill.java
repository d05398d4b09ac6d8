package io.tilefuse.formats.cf;

import io.tilefuse.api.type.Atom;
import java.util.OptionalLong;

/** What netCDF puts into the cells that were never written, if their variable has no {@code _FillValue}. */
public final class DefaultFill {
    /** About 9.97e36, which both floating types hold exactly. */
    private static final double REAL = 0x1.ep122;

    private DefaultFill() {}

    /** Its {@linkplain Atom bits}. Bytes have none that means anything, since all their values are in use. */
    public static OptionalLong of(Atom type) {
        return switch (type) {
            case FLOAT, DOUBLE -> OptionalLong.of(type.fromDouble(REAL));
            case SHORT, LONG -> OptionalLong.of(type.least() + 1);
            case USHORT, ULONG -> OptionalLong.of(type.greatest());
            case INT64 -> OptionalLong.of(type.least() + 2);
            case UINT64 -> OptionalLong.of(type.greatest() - 1);
            case BOOL, CHAR, OCTET -> OptionalLong.empty();
        };
    }
}
