package io.tilefuse.formats.contract;

import io.tilefuse.model.exchange.EncoderInput;
import io.tilefuse.model.space.Domain;
import java.io.IOException;
import java.io.OutputStream;

/** Writes arrays of one type in one format. Its options were checked when it was made. */
public interface Encoder {
    String mediaType();

    /** The usual ending of a file's name, without the dot. */
    String extension();

    /** What must be done to the cells before they come to {@link #write}. */
    EncoderInput input();

    /** Writes cells whose type and axis order are those of {@link #input}. The stream is left open. */
    void write(Domain domain, CellSource cells, OutputStream out) throws IOException;
}
