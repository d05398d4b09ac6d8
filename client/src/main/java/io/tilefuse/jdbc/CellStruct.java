package io.tilefuse.jdbc;

import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.ComplexType;
import io.tilefuse.jdbc.plumbing.SqlErrors;
import java.sql.SQLException;
import java.sql.Struct;
import java.util.List;
import java.util.Map;

/** A cell with several bands, or a complex number, whose attributes are its real and its imaginary part. */
record CellStruct(CellType type, List<?> values) implements Struct {
    @Override
    public String getSQLTypeName() {
        return type.toString();
    }

    @Override
    public Object[] getAttributes() {
        return values.toArray();
    }

    @Override
    public Object[] getAttributes(Map<String, Class<?>> map) throws SQLException {
        throw SqlErrors.unsupported("type maps");
    }

    @Override
    public String toString() {
        List<String> texts = values.stream().map(String::valueOf).toList();
        return type instanceof ComplexType
                ? "(" + String.join(",", texts) + ")"
                : "{ " + String.join(", ", texts) + " }";
    }
}
