package io.tilefuse.server.endpoints;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.javalin.http.Header;
import io.tilefuse.api.Element;
import io.tilefuse.api.Result;
import io.tilefuse.protocol.Protocol;
import io.tilefuse.server.http.Reply;
import java.io.IOException;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;

/** Lays a result out as an answer: texts as lines, one array as the body, and several as parts. */
final class ResultWriter {
    /** Which results give each element a part, besides those of several arrays. */
    enum Parts {
        NO_OTHERS,
        OF_SEVERAL_ELEMENTS,
        /** So that a client needs only one way to read. */
        ALL
    }

    private final Reply reply;
    private final Parts parts;
    private final boolean formatted;

    /** With {@code formatted}, an array's cells are written as rows of numbers. */
    ResultWriter(Reply reply, Parts parts, boolean formatted) {
        this.reply = reply;
        this.parts = parts;
        this.formatted = formatted;
    }

    void write(Result result) throws IOException {
        reply.header(Protocol.STATEMENT_HEADER, lowerCase(result.kind()));
        reply.header(Protocol.COUNT_HEADER, Integer.toString(result.size()));
        if (result.kind() != Result.Kind.RETRIEVAL) {
            reply.header(Protocol.CHANGED_HEADER, Integer.toString(result.changedArrays()));
        }
        if (!result.summary().isEmpty()) {
            reply.header(Protocol.SUMMARY_HEADER, Protocol.escape(result.summary()));
        }
        if (result.size() == 0) {
            return;
        }
        // One expression gives all elements, so the first tells their kind. It is fetched once: that computes it.
        Element first = result.get(0);
        if (parts == Parts.ALL || (result.size() > 1 && (parts == Parts.OF_SEVERAL_ELEMENTS || !isText(first)))) {
            writeParts(result, first);
            return;
        }
        headers(first).forEach(reply::header);
        if (result.size() == 1) {
            first.cell()
                    .ifPresent(cell ->
                            reply.header(Protocol.CELL_HEADER, HexFormat.of().formatHex(cell)));
        }
        for (int n = 0; n < result.size(); n++) {
            writeContent(n == 0 ? first : result.get(n));
            if (isText(first)) {
                reply.write('\n');
            }
        }
    }

    private void writeParts(Result result, Element first) throws IOException {
        // Cells are not searched for the boundary. It is unpredictable, so they do not hold it.
        String boundary = UUID.randomUUID().toString();
        String rootType = mediaType(first).split(";", 2)[0];
        reply.header(Header.CONTENT_TYPE, Protocol.MULTIPART + "; type=\"" + rootType + "\"; boundary=" + boundary);
        for (int n = 0; n < result.size(); n++) {
            Element element = n == 0 ? first : result.get(n);
            writeLine("--" + boundary);
            if (element.cell().isPresent()) {
                writeLine(Protocol.CELL_HEADER + ": "
                        + HexFormat.of().formatHex(element.cell().get()));
            }
            for (Map.Entry<String, String> header : headers(element).entrySet()) {
                writeLine(header.getKey() + ": " + header.getValue());
            }
            writeLine("");
            writeContent(element);
            writeLine("");
        }
        writeLine("--" + boundary + "--");
    }

    private void writeContent(Element element) throws IOException {
        if (formatted) {
            element.writeFormatted(reply);
        } else {
            element.writeTo(reply);
        }
    }

    private void writeLine(String line) throws IOException {
        reply.write((line + "\r\n").getBytes(US_ASCII));
    }

    private Map<String, String> headers(Element element) {
        Map<String, String> headers = new LinkedHashMap<>();
        headers.put(Header.CONTENT_TYPE, mediaType(element));
        headers.put(Protocol.KIND_HEADER, lowerCase(element.kind()));
        headers.put(Protocol.SCHEMA_HEADER, element.schema());
        headers.put(Protocol.EXTENSION_HEADER, element.extension());
        element.cellType().ifPresent(type -> headers.put(Protocol.CELL_TYPE_HEADER, type));
        element.domain().ifPresent(domain -> headers.put(Protocol.DOMAIN_HEADER, domain));
        element.nodata().ifPresent(mark -> headers.put(Protocol.NODATA_HEADER, mark));
        headers.replaceAll((name, value) -> Protocol.escape(value));
        return headers;
    }

    private String mediaType(Element element) {
        return isText(element) || (formatted && element.kind() == Element.Kind.ARRAY)
                ? Reply.PLAIN_TEXT
                : element.mediaType();
    }

    private static boolean isText(Element element) {
        return element.kind() != Element.Kind.ARRAY && element.kind() != Element.Kind.ENCODED;
    }

    private static String lowerCase(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
