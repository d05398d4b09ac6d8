package io.tilefuse.views;

import java.io.IOException;
import java.io.OutputStream;

/**
 * Something made from a view, which is computed only when it is written.
 *
 * @param version changes with the query and its data, but not with what else was asked for
 */
public record ViewDocument(String version, String mediaType, Content content) {
    /** Writes the bytes. */
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    /** Takes a document while its view is open. */
    public interface Taker {
        void take(ViewDocument document) throws IOException;
    }
}
