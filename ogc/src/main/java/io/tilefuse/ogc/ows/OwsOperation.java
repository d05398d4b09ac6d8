package io.tilefuse.ogc.ows;

import java.io.IOException;

/** What a service does for one value of the parameter {@code request}. */
public interface OwsOperation {
    /** An {@link OwsException} or a {@code RasqlException} that this throws becomes an exception report. */
    void answer(OwsRequest request, OwsReply reply) throws IOException;
}
