package io.tilefuse.ogc.wcps;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.grammar.Rasql;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.model.StopSignal;
import io.tilefuse.ogc.algebra.CoverageTerm;
import io.tilefuse.ogc.algebra.ShapeTerm;
import io.tilefuse.ogc.algebra.TextTerm;
import io.tilefuse.ogc.algebra.WcpsTerm;
import io.tilefuse.ogc.wcps.generated.WcpsParser.ConstantContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.CoordinateContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.PolygonsContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.RingContext;
import java.util.Locale;
import org.antlr.v4.runtime.Token;

/** Numbers, strings, types and shapes, which need no scope. */
final class WcpsLiterals {
    private WcpsLiterals() {}

    /** As rasql types it, but a plain integer beyond 32 bits is a double, since coordinates may be that large. */
    static Expression.Literal number(boolean negative, Token token) {
        String text = token.getText();
        boolean isLarge = text.length() > 9
                && text.chars().allMatch(Character::isDigit)
                && Double.parseDouble(text) > (double) Integer.MAX_VALUE + (negative ? 1 : 0);
        return Rasql.literal(negative, isLarge ? text + "d" : text, GuardedWcpsParser.place(token));
    }

    static Expression.Literal number(ConstantContext constant) {
        return number(constant.sign != null && constant.sign.getText().equals("-"), constant.token);
    }

    /** What stands between the quotes, backslashes included. */
    static String string(Token token) {
        return token.getText().substring(1, token.getText().length() - 1);
    }

    /** A {@code char} is signed, and both {@code int} and {@code long} have 32 bits. */
    static Atom type(Token cast) {
        String words = cast.getText().toLowerCase(Locale.ROOT).replaceAll("[^a-z]", "");
        return switch (words) {
            case "boolean" -> Atom.BOOL;
            case "char" -> Atom.OCTET;
            case "unsignedchar" -> Atom.CHAR;
            case "short" -> Atom.SHORT;
            case "unsignedshort" -> Atom.USHORT;
            case "int", "long" -> Atom.LONG;
            case "unsignedint", "unsignedlong" -> Atom.ULONG;
            case "float" -> Atom.FLOAT;
            case "double" -> Atom.DOUBLE;
            default -> throw ErrorCode.UNKNOWN_TYPE.error("only char, short, int and long can be unsigned");
        };
    }

    static ShapeTerm polygons(PolygonsContext written) {
        return new ShapeTerm.PolygonsTerm(
                written.polygon().stream()
                        .map(polygon ->
                                polygon.rings.stream().map(WcpsLiterals::line).toList())
                        .toList(),
                written.MULTIPOLYGON() != null);
    }

    static ShapeTerm.LineTerm line(RingContext ring) {
        return new ShapeTerm.LineTerm(ring.vertices.stream()
                .map(vertex -> vertex.coordinates.stream()
                        .map(WcpsLiterals::coordinate)
                        .toList())
                .toList());
    }

    private static WcpsTerm coordinate(CoordinateContext written) {
        StopSignal.check();
        return written.constant() == null
                ? TextTerm.of(string(written.start))
                : CoverageTerm.number(number(written.constant()));
    }
}
