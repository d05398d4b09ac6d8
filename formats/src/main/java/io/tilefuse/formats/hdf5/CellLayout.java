package io.tilefuse.formats.hdf5;

/** How the cells of the data variables are stored, in the bytes that follow the {@link Preamble}. */
interface CellLayout {
    /** Of all variables together. */
    long bytes();

    /** Adds the messages that locate a variable's cells, given where the preamble ends. */
    void describe(HeaderWriter header, int variable, long cellsAddress);
}
