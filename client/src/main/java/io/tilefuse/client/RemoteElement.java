package io.tilefuse.client;

import io.tilefuse.api.DomainBounds;
import io.tilefuse.api.Element;
import io.tilefuse.api.ServerException;
import io.tilefuse.api.type.CellType;
import io.tilefuse.protocol.Protocol;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;

/** One part of a server's answer. A text is kept; any other content can be read once, before the next element is taken. */
final class RemoteElement implements Element {
    private final PartReader.Part part;
    private final Kind kind;
    private final Optional<byte[]> text;
    private boolean opened;

    RemoteElement(PartReader.Part part) {
        this.part = part;
        this.kind = Kind.valueOf(required(header(Protocol.KIND_HEADER)).toUpperCase(Locale.ROOT));
        this.text = kind == Kind.ARRAY || kind == Kind.ENCODED ? Optional.empty() : Optional.of(part.readAllBytes());
        // Formatted cells are text, whose length nobody knows beforehand.
        if (kind == Kind.ARRAY && !mediaType().startsWith("text/")) {
            CellType type = cellType().flatMap(CellType::parse).orElseThrow(ServerException::foreign);
            long cells = DomainBounds.parse(required(domain())).cells();
            part.expect(Math.min(cells, Long.MAX_VALUE / type.bytes()) * type.bytes());
        }
    }

    @Override
    public Kind kind() {
        return kind;
    }

    @Override
    public Optional<String> cellType() {
        return header(Protocol.CELL_TYPE_HEADER);
    }

    @Override
    public Optional<String> domain() {
        return header(Protocol.DOMAIN_HEADER);
    }

    @Override
    public Optional<byte[]> cell() {
        return header(Protocol.CELL_HEADER).map(HexFormat.of()::parseHex);
    }

    @Override
    public Optional<String> nodata() {
        return header(Protocol.NODATA_HEADER);
    }

    @Override
    public String schema() {
        return required(header(Protocol.SCHEMA_HEADER));
    }

    @Override
    public String mediaType() {
        return required(header("Content-Type"));
    }

    /** This ends a file's name, so a server may not put a path in it. */
    @Override
    public String extension() {
        return required(header(Protocol.EXTENSION_HEADER).filter(ending -> ending.matches("\\w+(\\.\\w+)?")));
    }

    @Override
    public InputStream open() {
        if (text.isPresent()) {
            return new ByteArrayInputStream(text.get());
        }
        if (opened) {
            throw new IllegalStateException("an array from a server can be read only once");
        }
        opened = true;
        return part;
    }

    @Override
    public void writeTo(OutputStream out) throws IOException {
        open().transferTo(out);
    }

    @Override
    public String toString() {
        return text.isPresent()
                ? text()
                : kind == Kind.ARRAY ? required(cellType()) + " " + required(domain()) : mediaType();
    }

    private Optional<String> header(String name) {
        return part.header(name).map(Protocol::unescape);
    }

    private static String required(Optional<String> header) {
        return header.orElseThrow(ServerException::foreign);
    }
}
