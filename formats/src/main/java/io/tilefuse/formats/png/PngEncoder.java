package io.tilefuse.formats.png;

import io.tilefuse.formats.CellSource;
import io.tilefuse.formats.Encoder;
import io.tilefuse.formats.raw.Interleaving;
import io.tilefuse.formats.request.EncodeRequest;
import io.tilefuse.model.Atom;
import io.tilefuse.model.CellType;
import io.tilefuse.model.Domain;
import io.tilefuse.model.EncoderInput;
import io.tilefuse.model.ErrorCode;
import io.tilefuse.model.StructType;
import io.tilefuse.model.Tile;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collections;
import java.util.List;

/** Writes a 2-D array as a PNG: one to four bands are grey, grey and alpha, RGB, and RGB and alpha. */
public final class PngEncoder implements Encoder {
    private static final int DEFAULT_LEVEL = 2;
    private static final List<Integer> COLOR_TYPES =
            List.of(PngHeader.GREY, PngHeader.GREY_ALPHA, PngHeader.RGB, PngHeader.RGB_ALPHA);

    private final EncoderInput input;
    private final PngHeader header;
    private final List<ExtraChunks.Chunk> extras;
    private final int level;

    public PngEncoder(EncodeRequest request) {
        Domain domain = request.domain();
        CellType type = request.cellType();
        boolean palette = request.options().object("colorPalette").has("colorTable");
        if (palette && !type.bands().stream().allMatch(band -> band == Atom.CHAR)) {
            throw ErrorCode.PALETTE_NEEDS_CHAR
                    .error("a colour palette needs char cells, but these are %s", type)
                    .advise("Cast them with (char), or use colorMap.");
        }
        if (domain.dimension() != 2) {
            throw ErrorCode.CONVERSION_FAILED
                    .error("a PNG has 2 axes, but this value has %d", domain.dimension())
                    .advise("Slice the other axes, as in a[0,*:*,*:*], or encode as csv or json.");
        }
        Atom sample = sampleType(type);
        int bands = type.bands().size();
        if (palette && bands != 1) {
            throw ErrorCode.CONVERSION_FAILED.error("a colour palette needs one band, but the cells are %s", type);
        }
        int colorType = palette ? PngHeader.PALETTE : COLOR_TYPES.get(bands - 1);
        this.header = PngHeader.of(domain.extent(0), domain.extent(1), 8 * sample.bytes(), colorType, false);
        this.input = request.firstAxisFastest(
                type instanceof StructType struct ? struct.withBands(Collections.nCopies(bands, sample)) : sample);
        this.extras = ExtraChunks.of(request, header, sample);
        this.level = request.options().formatParameters().integer("ZLEVEL", 0, 9, DEFAULT_LEVEL);
    }

    private static Atom sampleType(CellType type) {
        List<CellType> bands = type.bands();
        if (bands.size() > COLOR_TYPES.size() || !bands.stream().allMatch(Atom.class::isInstance)) {
            throw ErrorCode.CONVERSION_FAILED
                    .error("a PNG has 1 to 4 bands of real numbers, but the cells are %s", type)
                    .advise("Select bands, as in {a.0, a.1, a.2}, or a part, as in a.re.");
        }
        Atom first = (Atom) bands.get(0);
        if (!bands.stream().allMatch(band -> band == first)) {
            throw ErrorCode.CONVERSION_FAILED
                    .error("a PNG's bands have one type, but the cells are %s", type)
                    .advise("Cast the array with (char) or (ushort).");
        }
        return first == Atom.BOOL || first == Atom.USHORT ? first : Atom.CHAR;
    }

    @Override
    public String mediaType() {
        return "image/png";
    }

    @Override
    public String extension() {
        return "png";
    }

    @Override
    public EncoderInput input() {
        return input;
    }

    @Override
    public void write(Domain domain, CellSource cells, OutputStream out) throws IOException {
        ChunkWriter chunks = new ChunkWriter(out);
        chunks.write("IHDR", header.toBytes());
        for (ExtraChunks.Chunk extra : extras) {
            chunks.write(extra.type(), extra.data());
        }
        try (RowWriter rows = new RowWriter(header, level, chunks)) {
            writeRows(cells, rows);
            rows.finish();
        }
        chunks.write("IEND", new byte[0]);
    }

    private void writeRows(CellSource cells, RowWriter rows) throws IOException {
        boolean bools = input.cellType().channels().get(0) == Atom.BOOL;
        byte[] row = new byte[header.rowBytes(header.width())];
        int x = 0;
        for (Tile run = cells.next(); run != null; run = cells.next()) {
            for (int done = 0, length = run.cells(); done < length; ) {
                int count = Math.min(length - done, header.width() - x);
                Interleaving.pack(run.channels(), done, count, row, x * header.pixelBytes());
                done += count;
                x = (x + count) % header.width();
                if (x == 0) {
                    Interleaving.swapBytes(row, 0, row.length, header.depth() / 8);
                    if (bools) {
                        whiten(row);
                    }
                    rows.write(row);
                }
            }
        }
    }

    /** Turns each 1 into 255. */
    private static void whiten(byte[] bools) {
        for (int at = 0; at < bools.length; at++) {
            bools[at] = (byte) -bools[at];
        }
    }
}
