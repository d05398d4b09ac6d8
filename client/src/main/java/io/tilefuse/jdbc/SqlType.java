package io.tilefuse.jdbc;

import io.tilefuse.api.Element;
import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import java.math.BigDecimal;
import java.sql.Struct;
import java.sql.Types;

/**
 * How JDBC sees one of rasql's types.
 *
 * @param code one of {@link Types}
 * @param name as rasql spells it
 * @param precision the most digits of a number, and else 0
 */
record SqlType(int code, String name, int precision, boolean signed) {
    static final SqlType STRING = other(Types.VARCHAR, "string");
    static final SqlType ARRAY = other(Types.ARRAY, "marray");
    static final SqlType UNKNOWN = other(Types.OTHER, "unknown");

    private static SqlType other(int code, String name) {
        return new SqlType(code, name, 0, false);
    }

    static SqlType of(CellType type) {
        return type instanceof Atom atom ? ofAtom(atom) : other(Types.STRUCT, type.toString());
    }

    /** SQL's integers are signed, so an unsigned type takes the next larger one. */
    private static SqlType ofAtom(Atom atom) {
        return switch (atom) {
            case BOOL -> number(atom, Types.BOOLEAN, 1);
            case OCTET -> number(atom, Types.TINYINT, 3);
            case CHAR -> number(atom, Types.SMALLINT, 3);
            case SHORT -> number(atom, Types.SMALLINT, 5);
            case USHORT -> number(atom, Types.INTEGER, 5);
            case LONG -> number(atom, Types.INTEGER, 10);
            case ULONG -> number(atom, Types.BIGINT, 10);
            case INT64 -> number(atom, Types.BIGINT, 19);
            case UINT64 -> number(atom, Types.NUMERIC, 20);
            case FLOAT -> number(atom, Types.REAL, 9);
            case DOUBLE -> number(atom, Types.DOUBLE, 17);
        };
    }

    private static SqlType number(Atom atom, int code, int digits) {
        return new SqlType(code, atom.toString(), digits, atom.isSigned());
    }

    static SqlType of(Element element) {
        return switch (element.kind()) {
            case SCALAR -> of(CellType.of(element.cellType().orElseThrow()));
            case ARRAY -> other(Types.ARRAY, element.schema());
            case ENCODED -> other(Types.BLOB, element.mediaType());
            case POINT, INTERVAL, DOMAIN, STRING -> other(Types.VARCHAR, element.schema());
        };
    }

    /** The class that {@code getObject} gives for a type. */
    static Class<?> javaClass(int code) {
        return switch (code) {
            case Types.BOOLEAN, Types.BIT -> Boolean.class;
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER -> Integer.class;
            case Types.BIGINT -> Long.class;
            case Types.NUMERIC, Types.DECIMAL -> BigDecimal.class;
            case Types.REAL -> Float.class;
            case Types.DOUBLE, Types.FLOAT -> Double.class;
            case Types.VARCHAR, Types.CHAR, Types.LONGVARCHAR -> String.class;
            case Types.STRUCT -> Struct.class;
            case Types.ARRAY -> CellArray.class;
            case Types.BLOB -> byte[].class;
            default -> Object.class;
        };
    }
}
