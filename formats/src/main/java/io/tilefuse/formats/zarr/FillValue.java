package io.tilefuse.formats.zarr;

import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.StructType;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.formats.npy.Dtype;
import io.tilefuse.model.array.Tiles;
import io.tilefuse.model.space.Domain;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads the value of an absent chunk's cells, or of the mark of a missing cell. */
final class FillValue {
    private static final Pattern HEXADECIMAL = Pattern.compile("0x(\\p{XDigit}{2}){1,8}");

    private FillValue() {}

    /** The {@linkplain Atom bits} for each channel. With no value they are zero. */
    static long[] of(JsonPlace fill, Dtype type) {
        List<Atom> channels = type.cellType().channels();
        if (!fill.exists()) {
            return new long[channels.size()];
        }
        if (type.cellType() instanceof StructType struct) {
            if (fill.value() instanceof String text) {
                return stored(fill, base64(fill, text), type);
            }
            return struct.fields().stream()
                    .flatMapToLong(
                            field -> Arrays.stream(of(fill.get(field.name()), Dtype.of(Dtype.spell(field.type())))))
                    .toArray();
        }
        List<JsonPlace> parts = fill.value() instanceof List ? fill.items() : List.of(fill);
        if (parts.isEmpty() || parts.size() > channels.size()) {
            throw fill.invalid("a value of type " + type.cellType());
        }
        return Arrays.copyOf(
                parts.stream()
                        .mapToLong(part ->
                                bits(part, channels.get(0), type.parts().get(0).bytes()))
                        .toArray(),
                channels.size());
    }

    private static long bits(JsonPlace fill, Atom type, int storedBytes) {
        Object value = fill.value();
        if (value instanceof Boolean flag) {
            return type.fromDouble(flag ? 1 : 0);
        }
        if (type.isFloating()) {
            return type.fromDouble(value instanceof Number number ? number.doubleValue() : real(fill, storedBytes));
        }
        if (type == Atom.INT64 && "NaT".equals(value)) {
            return Dtype.NOT_A_TIME;
        }
        if (type == Atom.UINT64
                && value instanceof BigInteger large
                && large.signum() > 0
                && large.bitLength() <= Long.SIZE) {
            return large.longValue();
        }
        if (value instanceof Double real && type.toDouble(type.fromDouble(real)) == real) {
            return type.fromDouble(real);
        }
        return fill.integer(type.least(), type == Atom.UINT64 ? Long.MAX_VALUE : type.greatest());
    }

    /** A name, the stored bits in hexadecimal, or as xarray has it a little-endian double in Base64. */
    private static double real(JsonPlace fill, int storedBytes) {
        String text = fill.text();
        if (Set.of("NaN", "Infinity", "-Infinity").contains(text)) {
            return Double.parseDouble(text);
        }
        boolean hexadecimal = HEXADECIMAL.matcher(text).matches();
        Dtype type = Dtype.of(hexadecimal ? ">f" + storedBytes : "<f8");
        return Double.longBitsToDouble(
                stored(fill, hexadecimal ? HexFormat.of().parseHex(text.substring(2)) : base64(fill, text), type)[0]);
    }

    private static long[] stored(JsonPlace fill, byte[] item, Dtype type) {
        if (item.length != type.itemBytes()) {
            throw fill.invalid("a value of " + type.itemBytes() + " bytes");
        }
        return Tiles.gather(type.over(Bytes.of(item), Domain.POINT), Domain.POINT).channels().stream()
                .mapToLong(channel -> channel.get(0))
                .toArray();
    }

    private static byte[] base64(JsonPlace fill, String text) {
        try {
            return Base64.getDecoder().decode(text);
        } catch (IllegalArgumentException e) {
            throw fill.invalid("a number, or bytes in Base64");
        }
    }
}
