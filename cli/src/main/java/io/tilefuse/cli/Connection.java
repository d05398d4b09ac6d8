package io.tilefuse.cli;

import io.tilefuse.api.Result;

/** Where statements run. */
interface Connection extends AutoCloseable {
    /** The folder, or the server's host and port. */
    String place();

    /** Each element of the result must be taken once, in order, and written before the next is taken. */
    Result execute(Submission submission);

    @Override
    void close();
}
