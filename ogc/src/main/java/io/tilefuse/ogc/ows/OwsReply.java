package io.tilefuse.ogc.ows;

import io.tilefuse.api.Result;
import io.tilefuse.api.support.Internal;
import io.tilefuse.views.ViewDocument;
import java.io.IOException;
import java.io.OutputStream;

/** Takes an operation's answer, by one call of one of these methods. */
@Internal
public interface OwsReply {
    /** Sends a document with an ETag. It is not computed if the client has that version already. */
    void document(ViewDocument document) throws IOException;

    /** Sends a statement's elements as the route for rasql does, but several always as {@code multipart/related}. */
    void result(Result result) throws IOException;

    /** Begins an answer that has no version. The stream need not be closed. */
    OutputStream stream(String mediaType);
}
