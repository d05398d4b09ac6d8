package io.tilefuse.formats.png;

import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.io.Spool;
import io.tilefuse.formats.picture.Palette;
import io.tilefuse.formats.picture.PictureTags;
import io.tilefuse.formats.picture.SpooledPicture;
import io.tilefuse.formats.request.OpenRequest;
import io.tilefuse.model.space.Domain;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipException;

/**
 * Reads a PNG's samples as they are stored: a palette picture gives its indices, 1 to 4 bits are not stretched, and a
 * colour key adds no band.
 */
public final class PngDecoder {
    /** No deflated stream expands by more. */
    private static final int MOST_EXPANSION = 1032;

    private static final List<Pass> WHOLE = List.of(new Pass(0, 0, 1, 1));
    private static final List<Pass> INTERLACED = List.of(
            new Pass(0, 0, 8, 8),
            new Pass(4, 0, 8, 8),
            new Pass(0, 4, 4, 8),
            new Pass(2, 0, 4, 4),
            new Pass(0, 2, 2, 4),
            new Pass(1, 0, 2, 2),
            new Pass(0, 1, 1, 2));

    /** A lattice of pixels that the file stores as a picture of its own. */
    private record Pass(int x, int y, int stepX, int stepY) {
        int width(PngHeader header) {
            return (header.width() - x + stepX - 1) / stepX;
        }

        long height(PngHeader header) {
            return width(header) == 0 ? 0 : ((long) header.height() - y + stepY - 1) / stepY;
        }
    }

    private PngDecoder() {}

    public static SpooledPicture open(OpenRequest request) throws IOException {
        ChunkReader chunks = new ChunkReader(request.bytes().open());
        PngHeader header;
        try {
            header = chunks.readHeader();
        } catch (EOFException e) {
            throw ChunkReader.damaged("it is cut off");
        }
        if ((long) header.rowBytes(header.width()) * header.height() / MOST_EXPANSION
                > request.bytes().size()) {
            throw ChunkReader.damaged("it is too short for " + header.width() + " by " + header.height() + " pixels");
        }
        return new SpooledPicture(
                header.depth() == 16 ? Atom.USHORT : Atom.CHAR,
                Domain.ofExtents(header.height(), header.width()),
                header.bands(),
                tags(header, chunks),
                Optional.empty(),
                request.workspace(),
                cells -> unpack(request, cells));
    }

    private static PictureTags tags(PngHeader header, ChunkReader chunks) {
        PictureTags tags = new PictureTags();
        tags.addItem(PictureTags.WHOLE_FILE, PictureTags.COLOR_KEY, colorKey(header, chunks.transparency()));
        if (header.bands() % 2 == 0) {
            tags.set(header.bands() - 1, PictureTags.Property.COLORINTERP, "alpha");
        }
        if (header.colorType() == PngHeader.PALETTE) {
            Palette.attach(chunks.palette(), tags, 0);
        }
        return tags;
    }

    /** As in GDAL, a palette has a key only if exactly one of its colours is wholly transparent. */
    private static String colorKey(PngHeader header, ByteBuffer chunk) {
        int[] key = {};
        if (header.colorType() == PngHeader.PALETTE) {
            key = IntStream.range(0, chunk.limit())
                    .filter(index -> chunk.get(index) == 0)
                    .toArray();
        } else if (header.colorType() == PngHeader.GREY || header.colorType() == PngHeader.RGB) {
            key = IntStream.range(0, chunk.limit() / 2)
                    .map(band -> chunk.getChar(2 * band) & ((1 << header.depth()) - 1))
                    .toArray();
        }
        return key.length == header.bands()
                ? Arrays.stream(key).mapToObj(Integer::toString).collect(Collectors.joining(" "))
                : "";
    }

    private static void unpack(OpenRequest request, Spool cells) throws IOException {
        Inflater inflater = new Inflater();
        try {
            ChunkReader chunks = new ChunkReader(request.bytes().open());
            PngHeader header = chunks.readHeader();
            InputStream inflated =
                    new BufferedInputStream(new InflaterInputStream(chunks, inflater, 16 * 1024), 32 * 1024);
            if (header.interlaced()) {
                try (Spool passes = request.workspace().spool()) {
                    readPasses(inflated, header, passes);
                    weave(passes, header, cells);
                }
            } else {
                readPasses(inflated, header, cells);
            }
            chunks.readTrailer();
        } catch (EOFException e) {
            throw ChunkReader.damaged("it is cut off");
        } catch (ZipException e) {
            throw ChunkReader.damaged("its pixels do not inflate (" + e.getMessage() + ")");
        } finally {
            inflater.end();
        }
    }

    private static void readPasses(InputStream inflated, PngHeader header, Spool out) throws IOException {
        for (Pass pass : header.interlaced() ? INTERLACED : WHOLE) {
            RowReader rows = new RowReader(inflated, header, pass.width(header));
            for (long y = 0; y < pass.height(header); y++) {
                out.write(rows.next());
            }
        }
        // Reading on to the end also makes the inflater check its sum.
        if (inflated.read() >= 0) {
            throw ChunkReader.damaged("it has more pixels than its header says");
        }
    }

    /** Puts the passes, which lie one after another, together into rows. */
    private static void weave(Spool passes, PngHeader header, Spool out) throws IOException {
        int pixel = header.pixelBytes();
        byte[] row = new byte[header.width() * pixel];
        byte[] part = new byte[row.length];
        for (int y = 0; y < header.height(); y++) {
            long start = 0;
            for (Pass pass : INTERLACED) {
                int width = pass.width(header);
                if (y % pass.stepY() == pass.y()) {
                    passes.read(
                            start + (long) (y / pass.stepY()) * width * pixel, ByteBuffer.wrap(part, 0, width * pixel));
                    for (int n = 0; n < width; n++) {
                        System.arraycopy(part, n * pixel, row, (pass.x() + n * pass.stepX()) * pixel, pixel);
                    }
                }
                start += pass.height(header) * width * pixel;
            }
            out.write(row);
        }
    }
}
