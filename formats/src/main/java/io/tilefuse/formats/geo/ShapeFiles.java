package io.tilefuse.formats.geo;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.formats.files.KeyStore;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.formats.table.PointTable;
import io.tilefuse.geometry.feature.Features;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.function.Supplier;

/** Reads shapes in any format, which it tells by their first bytes: a file that is sent with a query has no name. */
public final class ShapeFiles {
    private static final int MOST_TEXT_BYTES = 64 << 20;
    private static final String SQLITE = "SQLite format 3\0";

    private ShapeFiles() {}

    /** The layer must be named if the file has several. */
    public static Features read(Bytes file, Optional<String> layer) {
        LayerChoice choice = new LayerChoice(layer);
        byte[] first = KeyStore.whole(file.slice(0, Math.min(file.size(), SQLITE.length())), KeyStore.WHOLE);
        String start = new String(first, StandardCharsets.ISO_8859_1);
        if (start.equals(SQLITE)) {
            return GeoPackage.read(file, choice);
        }
        if (start.startsWith("PK\3\4")) {
            return new ZippedShapes(file).read(choice);
        }
        if (first.length >= Integer.BYTES && ByteBuffer.wrap(first).getInt() == ShapeRecords.FILE_CODE) {
            throw ErrorCode.BAD_GEOMETRY
                    .error("this is one file of a Shapefile, without its reference system and its properties")
                    .advise("Send all of them in a zip file, as made by: zip zones.zip zones.*");
        }
        choice.requireNone();
        if (file.size() > MOST_TEXT_BYTES) {
            throw ErrorCode.LIMIT_EXCEEDED
                    .error("the shapes take %,d bytes, and the limit is %,d", file.size(), MOST_TEXT_BYTES)
                    .advise("Simplify them, send them in parts, or save them as a GeoPackage.");
        }
        byte[] bytes = KeyStore.whole(file, MOST_TEXT_BYTES);
        return read(new String(bytes, StandardCharsets.UTF_8), () -> Bytes.of(bytes));
    }

    public static Features read(String written) {
        return read(written, () -> Bytes.of(written.getBytes(StandardCharsets.UTF_8)));
    }

    /** A table is read from the bytes, since a spreadsheet may have saved it as UTF-16. */
    private static Features read(String written, Supplier<Bytes> bytes) {
        String text = written.replace('\uFEFF', ' ').strip();
        if (text.startsWith("{")) {
            return GeoJson.read(text);
        }
        return WellKnownText.starts(text)
                ? WellKnownText.read(text)
                : PointTable.read(bytes.get()).orElseGet(() -> WellKnownText.read(text));
    }
}
