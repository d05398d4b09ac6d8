package io.tilefuse.formats.png;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.formats.contract.CellSource;
import io.tilefuse.formats.contract.Encoder;
import io.tilefuse.formats.picture.FieldEncoder;
import io.tilefuse.formats.picture.Palette;
import io.tilefuse.formats.picture.PictureLayout;
import io.tilefuse.formats.picture.PixelTypes;
import io.tilefuse.formats.picture.Scanlines;
import io.tilefuse.formats.picture.Transparency;
import io.tilefuse.formats.raw.Interleaving;
import io.tilefuse.formats.request.EncodeRequest;
import io.tilefuse.model.exchange.EncoderInput;
import io.tilefuse.model.space.Domain;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Writes a 2-D array as a PNG: one to four bands are grey, grey and alpha, RGB, and RGB and alpha. */
public final class PngEncoder implements Encoder {
    private static final int DEFAULT_LEVEL = 2;
    private static final List<Integer> COLOR_TYPES =
            List.of(PngHeader.GREY, PngHeader.GREY_ALPHA, PngHeader.RGB, PngHeader.RGB_ALPHA);

    private final EncoderInput input;
    private final PngHeader header;
    private final List<ExtraChunks.Chunk> extras;
    private final int level;

    private final Atom sample;
    private final Transparency transparency;

    public static Encoder of(EncodeRequest request) {
        Optional<Palette> imported = Palette.ofImport(request);
        if (imported.isPresent() && request.cellType() == Atom.CHAR && !Transparency.hasKeyIfNeeded(request)) {
            return new PngEncoder(request.coloured(imported.get().asColorMap()));
        }
        return Palette.of(request).isEmpty() && FieldEncoder.suits(request, List.of(Atom.BOOL, Atom.CHAR, Atom.USHORT))
                ? new FieldEncoder(PictureLayout.of(request, "PNG"), 4, PngEncoder::new)
                : new PngEncoder(request);
    }

    private PngEncoder(EncodeRequest request) {
        boolean palette = Palette.ofBytes(request).isPresent();
        PictureLayout canvas = PictureLayout.of(request, "PNG");
        this.sample = sampleType(request.cellType());
        this.transparency = Transparency.of(request, sample);
        int bands = transparency.bands(request.cellType().bands().size());
        int colorType = palette ? PngHeader.PALETTE : COLOR_TYPES.get(bands - 1);
        this.header = PngHeader.of(canvas.width(), canvas.height(), 8 * sample.bytes(), colorType, false);
        this.input = canvas.input(sample);
        this.extras = ExtraChunks.of(request, transparency.key());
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
        writeRows(cells, new RowWriter(header, level, chunks, cells::forEach));
        chunks.write("IEND", new byte[0]);
    }

    private void writeRows(CellSource cells, RowWriter rows) throws IOException {
        Scanlines lines = new Scanlines(
                () -> transparency.apply(Objects.requireNonNull(cells.next())),
                PixelTypes.numbered(sample, header.bands()),
                header.width());
        byte[] row = new byte[header.rowBytes(header.width())];
        for (int y = 0; y < header.height(); y++) {
            lines.next(row, 0);
            Interleaving.swapBytes(row, 0, row.length, sample.bytes());
            rows.write(row);
        }
    }
}
