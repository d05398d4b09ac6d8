package io.tilefuse.formats.geo;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.geometry.feature.Feature;
import io.tilefuse.geometry.feature.Features;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.axes.Attribute;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.sqlite.SQLiteConfig;

/**
 * The feature tables of a GeoPackage (OGC 12-128), which is an SQLite database. Anyone may have written the file, so
 * only what it stores is read. Its views, virtual tables and generated columns would be programs of theirs to run.
 */
final class GeoPackage {
    private final Connection database;
    private long bytesRead;

    private GeoPackage(Connection database) {
        this.database = database;
    }

    static Features read(Bytes file, LayerChoice choice) {
        try {
            Path copy = Files.createTempFile("tilefuse-", ".gpkg");
            try {
                try (OutputStream out = Files.newOutputStream(copy)) {
                    file.open().transferTo(out);
                }
                return read(copy, choice);
            } finally {
                Files.delete(copy);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Features read(Path file, LayerChoice choice) {
        SQLiteConfig settings = new SQLiteConfig();
        settings.setReadOnly(true);
        try (Connection database = settings.createConnection("jdbc:sqlite:" + file.toUri() + "?immutable=1")) {
            return new GeoPackage(database).layer(choice);
        } catch (SQLException e) {
            throw ErrorCode.BAD_GEOMETRY.error("the GeoPackage cannot be read: %.200s", String.valueOf(e.getMessage()));
        }
    }

    private Features layer(LayerChoice choice) throws SQLException {
        List<Map<String, Object>> layers = rows("gpkg_geometry_columns");
        if (layers.isEmpty()) {
            throw ErrorCode.BAD_GEOMETRY.error("the GeoPackage has no layer of shapes");
        }
        List<String> names = layers.stream()
                .map(row -> String.valueOf(row.get("table_name")))
                .toList();
        String table = choice.among(names);
        Map<String, Object> layer = layers.get(names.indexOf(table));
        String column = String.valueOf(layer.get("column_name"));
        String geometry = storedColumns(table).stream()
                .filter(column::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> new SQLException("the layer " + table + " has no column " + column));
        List<Feature> features = new ArrayList<>();
        for (Map<String, Object> row : rows(table)) {
            StopSignal.check();
            Object shape = row.remove(geometry);
            if (shape != null && !(shape instanceof byte[])) {
                throw new SQLException("feature " + (features.size() + 1) + " has a geometry that is no BLOB");
            }
            Map<String, Attribute> properties = new LinkedHashMap<>();
            row.forEach((name, value) -> PropertyValues.of(value).ifPresent(label -> properties.put(name, label)));
            features.add(
                    new Feature(shape instanceof byte[] blob ? GeometryBlob.figures(blob) : List.of(), properties));
        }
        return new Features(features, system(layer));
    }

    /** The standard keeps 0 for degrees on no stated datum, and -1 for an unknown plane, which GDAL also calls local. */
    private Optional<String> system(Map<String, Object> layer) throws SQLException {
        Object id = layer.get("srs_id");
        if (Objects.equals(id, 0) || Objects.equals(id, -1)) {
            return Objects.equals(id, 0) ? Optional.of("EPSG:4326") : Optional.empty();
        }
        Map<String, Object> system = rows("gpkg_spatial_ref_sys").stream()
                .filter(row -> Objects.equals(row.get("srs_id"), id))
                .findFirst()
                .orElseThrow(() -> new SQLException("it does not define its reference system " + id));
        String wkt = String.valueOf(system.get("definition"));
        wkt = wkt.equals("undefined") ? String.valueOf(system.getOrDefault("definition_12_063", wkt)) : wkt;
        if ("EPSG".equalsIgnoreCase(String.valueOf(system.get("organization")))) {
            return Optional.of("EPSG:" + system.get("organization_coordsys_id"));
        }
        return Optional.of(wkt).filter(text -> !text.matches("(?s)undefined|(LOCAL_CS|ENGCRS)\\[.*"));
    }

    /** In the order of their keys, and without their nulls. */
    private List<Map<String, Object>> rows(String table) throws SQLException {
        List<String> columns = storedColumns(table);
        String sql = columns.stream()
                .map(GeoPackage::quoted)
                .collect(Collectors.joining(", ", "select ", " from " + quoted(table) + " not indexed"));
        List<Map<String, Object>> rows = new ArrayList<>();
        try (PreparedStatement statement = database.prepareStatement(sql);
                ResultSet found = statement.executeQuery()) {
            while (found.next()) {
                StopSignal.check();
                LayerLimits.requireValues((rows.size() + 1L) * columns.size());
                Map<String, Object> row = new LinkedHashMap<>();
                for (int n = 0; n < columns.size(); n++) {
                    Object value = found.getObject(n + 1);
                    bytesRead += value instanceof byte[] blob
                            ? blob.length
                            : String.valueOf(value).length();
                    LayerLimits.requireBytes(bytesRead);
                    if (value != null) {
                        row.put(columns.get(n), value);
                    }
                }
                rows.add(row);
            }
        }
        return rows;
    }

    /** Unlike {@code table_xinfo}, {@code table_info} leaves out generated columns. */
    private List<String> storedColumns(String table) throws SQLException {
        List<String> kinds = pragma("table_list", table, "type");
        if (!kinds.equals(List.of("table"))) {
            throw new SQLException(
                    kinds.isEmpty()
                            ? "it has no table " + table
                            : table + " is not a stored table. Copy it into one, with ogr2ogr.");
        }
        return pragma("table_info", table, "name");
    }

    /** As a statement, since the file may have a view with the name of the pragma's function. */
    private List<String> pragma(String name, String table, String column) throws SQLException {
        List<String> values = new ArrayList<>();
        try (PreparedStatement statement = database.prepareStatement("pragma " + name + "(" + quoted(table) + ")");
                ResultSet found = statement.executeQuery()) {
            while (found.next()) {
                values.add(found.getString(column));
            }
        }
        return values;
    }

    private static String quoted(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }
}
