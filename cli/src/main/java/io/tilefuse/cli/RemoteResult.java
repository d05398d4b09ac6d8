package io.tilefuse.cli;

import io.tilefuse.api.Element;
import io.tilefuse.api.Result;
import io.tilefuse.server.Protocol;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.http.HttpHeaders;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** A server's answer, read as it arrives: one part for each element, and so only once and in order. */
final class RemoteResult implements Result {
    private final Kind kind;
    private final int size;
    private final InputStream body;
    private final PartReader parts;
    private int next;

    RemoteResult(HttpHeaders headers, InputStream body) {
        this.kind = constant(Kind.class, required(headers.firstValue(Protocol.STATEMENT_HEADER)));
        this.size = Integer.parseInt(required(headers.firstValue(Protocol.COUNT_HEADER)));
        this.body = body;
        String boundary = headers.firstValue("Content-Type").orElse("").replaceFirst(".*boundary=", "");
        this.parts = new PartReader(body, boundary);
    }

    @Override
    public Kind kind() {
        return kind;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Element get(int n) {
        if (n != next++) {
            throw new IllegalStateException("a server's elements can only be taken in order");
        }
        return new Part(parts.nextHeaders(), parts);
    }

    @Override
    public void close() {
        try {
            body.close();
        } catch (IOException e) {
            throw Failure.cannot("close the connection", e);
        }
    }

    private record Part(Map<String, String> headers, PartReader content) implements Element {
        @Override
        public Element.Kind kind() {
            return constant(Element.Kind.class, required(header(Protocol.KIND_HEADER)));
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
            return required(header(Protocol.EXTENSION_HEADER).filter(ending -> ending.matches("\\w+")));
        }

        @Override
        public void writeTo(OutputStream out) throws IOException {
            content.copyContent(out);
        }

        private Optional<String> header(String name) {
            return Optional.ofNullable(headers.get(name)).map(Protocol::unescape);
        }
    }

    private static <E extends Enum<E>> E constant(Class<E> type, String name) {
        return Enum.valueOf(type, name.toUpperCase(Locale.ROOT));
    }

    private static String required(Optional<String> header) {
        return header.orElseThrow(() -> new Failure("the answer is not that of a Tilefuse server"));
    }
}
