package io.tilefuse.client;

import io.tilefuse.api.Element;
import io.tilefuse.api.Result;
import io.tilefuse.api.ServerException;
import io.tilefuse.protocol.Protocol;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A server's answer, read as it arrives: one part for each element, and so only once and in order. */
final class RemoteResult implements Result {
    private final Response response;
    private final RemoteQuery query;
    private final Kind kind;
    private final int size;
    private final PartReader parts;
    private @Nullable Element current;
    private int place = -1;

    RemoteResult(Response response, RemoteQuery query) {
        this.response = response;
        this.query = query;
        this.kind = Kind.valueOf(required(Protocol.STATEMENT_HEADER).toUpperCase(Locale.ROOT));
        this.size = Integer.parseInt(required(Protocol.COUNT_HEADER));
        this.parts =
                new PartReader(response.body(), response.header("Content-Type").orElse(""), query::brokeOff);
        // A write's answer is at most an OID. It is read at once, so that nobody need close it.
        if (kind != Kind.RETRIEVAL) {
            try {
                if (size > 0) {
                    moveTo(0);
                }
            } finally {
                close();
            }
        }
    }

    private String required(String header) {
        return response.header(header).orElseThrow(ServerException::foreign);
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
    public int changedArrays() {
        return response.header(Protocol.CHANGED_HEADER).map(Integer::parseInt).orElse(0);
    }

    @Override
    public String summary() {
        return response.header(Protocol.SUMMARY_HEADER).map(Protocol::unescape).orElse("");
    }

    @Override
    public Element get(int n) {
        if (Objects.checkIndex(n, size) < place) {
            throw new IllegalStateException(
                    "a server's elements can only be taken in order, and element " + n + " has gone by");
        }
        moveTo(n);
        return Objects.requireNonNull(current);
    }

    private void moveTo(int n) {
        for (; place < n; place++) {
            current = new RemoteElement(parts.next());
        }
    }

    @Override
    public void close() {
        query.end();
        response.close();
    }
}
