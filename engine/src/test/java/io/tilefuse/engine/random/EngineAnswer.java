package io.tilefuse.engine.random;

import io.tilefuse.api.Element;
import io.tilefuse.api.Request;
import io.tilefuse.api.Result;
import io.tilefuse.engine.Database;
import io.tilefuse.engine.random.model.Approximate;
import io.tilefuse.engine.random.model.Kind;
import io.tilefuse.engine.random.model.ModelType;
import io.tilefuse.engine.random.model.ModelValue;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Optional;

/** What the engine made of a query, and the raw form in which cells travel. */
record EngineAnswer(String type, String domain, byte[] content) {
    static EngineAnswer of(Database database, Request request) {
        try (Result result = database.execute(request)) {
            Element element = result.get(0);
            return new EngineAnswer(
                    element.cellType().orElse(""), element.domain().orElse("[]"), element.bytes());
        }
    }

    static byte[] raw(ModelValue array) {
        ModelType type = array.type();
        ByteBuffer out = ByteBuffer.allocate(array.box().cells() * type.bytes());
        for (int cell = 0; out.hasRemaining(); cell++) {
            for (int band = 0; band < type.bands(); band++) {
                Number number = array.shown(band, cell);
                long bits = switch (type.kind(band)) {
                    case FLOAT -> Float.floatToIntBits(number.floatValue());
                    case DOUBLE -> Double.doubleToLongBits(number.doubleValue());
                    default -> number.longValue();
                };
                for (int shift = 0; shift < type.kind(band).bits; shift += Byte.SIZE) {
                    out.put((byte) (bits >> shift));
                }
            }
        }
        return out.array();
    }

    /** The first way in which this differs from the model's value. */
    Optional<String> differenceFrom(ModelValue expected) {
        if (!type.equals(expected.type().toString())
                || !domain.equals(expected.box().toString())) {
            return Optional.of("expected %s %s, got %s %s".formatted(expected.type(), expected.box(), type, domain));
        }
        return expected.isScalar() ? differenceInText(expected) : differenceInCells(expected);
    }

    private Optional<String> differenceInCells(ModelValue expected) {
        int cells = expected.box().cells();
        if (content.length != cells * expected.type().bytes()) {
            return Optional.of("got " + content.length + " bytes");
        }
        ByteBuffer in = ByteBuffer.wrap(content).order(ByteOrder.LITTLE_ENDIAN);
        for (int cell = 0; cell < cells; cell++) {
            for (int band = 0; band < expected.type().bands(); band++) {
                Number wanted = expected.shown(band, cell);
                Number got = read(in, expected.type().kind(band));
                if (!(wanted instanceof Approximate ? isNear(got.doubleValue(), wanted, 0) : wanted.equals(got))) {
                    return Optional.of("band %d at %s: expected %s%s, got %s"
                            .formatted(
                                    band,
                                    Arrays.toString(expected.box().pointAt(cell)),
                                    wanted,
                                    expected.at(band, cell) == null ? " (a hole)" : "",
                                    got));
                }
            }
        }
        return Optional.empty();
    }

    private static Number read(ByteBuffer in, Kind kind) {
        return switch (kind) {
            case BOOL, CHAR -> Long.valueOf(Byte.toUnsignedLong(in.get()));
            case OCTET -> Long.valueOf(in.get());
            case USHORT -> Long.valueOf(in.getChar());
            case SHORT -> Long.valueOf(in.getShort());
            case ULONG -> Long.valueOf(Integer.toUnsignedLong(in.getInt()));
            case LONG -> Long.valueOf(in.getInt());
            case INT64, UINT64 -> kind.wrap(BigInteger.valueOf(in.getLong()));
            case FLOAT -> Double.valueOf(in.getFloat());
            case DOUBLE -> Double.valueOf(in.getDouble());
        };
    }

    private Optional<String> differenceInText(ModelValue expected) {
        String text = new String(content, StandardCharsets.UTF_8);
        String[] bands = text.replaceAll("[{} ]", "").split(",");
        for (int band = 0; band < expected.type().bands(); band++) {
            if (!spells(bands[band], expected.type().kind(band), expected.shown(band, 0))) {
                return Optional.of("band %d: expected %s, got %s".formatted(band, expected.shown(band, 0), text));
            }
        }
        return Optional.empty();
    }

    /** A float is printed with 7 digits and a double with 16. */
    private static boolean spells(String text, Kind kind, Number wanted) {
        if (!kind.isFloating()) {
            return text.equals(kind != Kind.BOOL ? wanted.toString() : wanted.equals(1L) ? "t" : "f");
        }
        double got = Double.parseDouble(text.replace("nan", "NaN").replace("inf", "Infinity"));
        if (Double.isInfinite(got) && !text.contains("inf")) {
            got = Math.copySign(Double.MAX_VALUE, got);
        }
        return wanted.equals(got) || isNear(got, wanted, kind == Kind.FLOAT ? 6e-7 : 8e-16);
    }

    private static boolean isNear(double got, Number wanted, double rounding) {
        double centre = Approximate.centre(wanted);
        return Double.isFinite(centre)
                && Math.abs(got - centre) <= Approximate.tolerance(wanted) + rounding * Math.abs(centre);
    }
}
