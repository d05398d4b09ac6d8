package io.tilefuse.model.tile;

/** How an array is to be stored: the clauses that may follow {@code insert}. The index's name is only recorded. */
public record Layout(Tiling tiling, String index, Compression compression) {
    public static final Layout DEFAULT = new Layout(new Tiling.Default(), "rpt_index", Compression.DEFAULT);

    /** The codec for stored tiles. */
    public enum Compression {
        DEFAULT,
        NONE,
        LZ4,
        ZSTD
    }
}
