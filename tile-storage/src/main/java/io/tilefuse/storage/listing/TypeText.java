package io.tilefuse.storage.listing;

import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.ComplexType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.model.type.ArrayType;
import io.tilefuse.model.type.NullSet;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Types spelled as rasdaman's listings spell them, which scripts parse. */
public final class TypeText {
    private TypeText() {}

    /** A cell type as {@code create type} takes it. */
    static String declared(CellType type) {
        if (type instanceof StructType struct) {
            return join(struct.fields(), field -> field.name() + " " + declared(field.type()), ", ", "(", ")");
        }
        if (type == ComplexType.CFLOAT32) {
            return "complex";
        }
        return type == ComplexType.CFLOAT64 ? "complexd" : type.toString();
    }

    /** A cell type as {@code dbinfo} shows it. */
    static String structure(CellType type) {
        return type instanceof StructType struct
                ? join(struct.fields(), field -> structure(field.type()) + " " + field.name(), ", ", "struct { ", " }")
                : declared(type);
    }

    static String axes(ArrayType type) {
        return bracketed(type.axes(), axis -> axis.name() + "(" + axis.bounds() + ")");
    }

    public static String nulls(NullSet nulls) {
        return bracketed(
                nulls.ranges(),
                range -> Double.compare(range.lo(), range.hi()) == 0
                        ? fixed(range.lo())
                        : fixed(range.lo()) + ":" + fixed(range.hi()));
    }

    static <T> String bracketed(List<T> items, Function<T, String> text) {
        return join(items, text, ",", "[", "]");
    }

    /** C's {@code %f}, which unlike Java's prints every digit of a large number. */
    private static String fixed(double value) {
        if (Double.isNaN(value)) {
            return "nan";
        }
        String sign = Math.copySign(1, value) < 0 ? "-" : "";
        return sign
                + (Double.isInfinite(value)
                        ? "inf"
                        : new BigDecimal(Math.abs(value))
                                .setScale(6, RoundingMode.HALF_EVEN)
                                .toPlainString());
    }

    private static <T> String join(List<T> items, Function<T, String> text, String between, String open, String close) {
        return items.stream().map(text).collect(Collectors.joining(between, open, close));
    }
}
