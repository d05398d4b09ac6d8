package io.tilefuse.formats.jpeg;

import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.cells.ChunkedArray;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.formats.picture.PictureTags;
import io.tilefuse.formats.picture.SpooledPicture;
import io.tilefuse.formats.request.OpenRequest;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.space.Domain;
import java.awt.Rectangle;
import java.awt.image.Raster;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.List;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** Reads a JPEG's samples as libjpeg gives them: no colour profile is applied, and nothing is turned upright. */
public final class JpegDecoder {
    /** A block of 8 by 8 pixels takes at least one bit. */
    private static final int MOST_PIXELS_PER_BYTE = 512;

    /** The codec cannot pause, so a picture larger than this takes a pass for each part. */
    private static final long MOST_PART_BYTES = ChunkedArray.MOST_CHUNK_BYTES / 4;

    private JpegDecoder() {}

    public static SpooledPicture open(OpenRequest request) throws IOException {
        JpegHeader header = JpegHeader.read(request.bytes());
        if (header.bands() != 1 && header.bands() != 3) {
            throw JpegHeader.notSupported(header.bands() + " bands, such as CMYK,");
        }
        if ((long) header.width() * header.height() / MOST_PIXELS_PER_BYTE
                > request.bytes().size()) {
            throw JpegHeader.damaged("it is too short for " + header.width() + " by " + header.height() + " pixels");
        }
        Domain domain = Domain.ofExtents(header.height(), header.width());
        return new SpooledPicture(
                Atom.CHAR,
                domain,
                header.bands(),
                new PictureTags(),
                AppendedMask.find(request.bytes(), domain, request.workspace()),
                request.workspace(),
                cells -> unpack(request.bytes(), header, header.luminance(), cells));
    }

    /** Writes the pixels of a stream row by row, turned from YCbCr into RGB if they are {@code luminance}. */
    public static void unpack(Bytes stream, JpegHeader header, boolean luminance, OutputStream out) throws IOException {
        byte[] row = new byte[header.width() * header.bands()];
        int step = (int) Math.max(1, MOST_PART_BYTES / row.length);
        for (int top = 0; top < header.height(); top += step) {
            StopSignal.check();
            Raster part =
                    read(stream, header, new Rectangle(0, top, header.width(), Math.min(step, header.height() - top)));
            for (int y = 0; y < part.getHeight(); y++) {
                part.getDataElements(0, y, header.width(), 1, row);
                if (luminance) {
                    toRgb(row);
                }
                out.write(row);
            }
        }
    }

    private static Raster read(Bytes stream, JpegHeader header, Rectangle region) {
        ImageReader reader = ImageIO.getImageReadersByFormatName("jpeg").next();
        // The codec paints over what it cannot read, and only warns.
        List<String> warnings = new ArrayList<>();
        reader.addIIOReadWarningListener((source, warning) -> warnings.add(warning));
        try (ImageInputStream in = new MemoryCacheImageInputStream(new SequenceInputStream(
                new ByteArrayInputStream(header.tables()),
                stream.open(header.length(), stream.size() - header.length())))) {
            reader.setInput(in, true, true);
            ImageReadParam parameters = reader.getDefaultReadParam();
            parameters.setSourceRegion(region);
            Raster raster = reader.readRaster(0, parameters);
            if (!warnings.isEmpty()) {
                throw JpegHeader.damaged(warnings.get(0));
            }
            return raster;
        } catch (IOException | IllegalArgumentException e) {
            throw JpegHeader.damaged(String.valueOf(e.getMessage()));
        } finally {
            reader.dispose();
        }
    }

    /** JFIF's formula, with its factors in 16 binary places. */
    private static void toRgb(byte[] row) {
        for (int at = 0; at < row.length; at += 3) {
            int luma = ((row[at] & 0xff) << 16) + (1 << 15);
            int blue = (row[at + 1] & 0xff) - 128;
            int red = (row[at + 2] & 0xff) - 128;
            row[at] = sample(luma + 91_881 * red);
            row[at + 1] = sample(luma - 22_554 * blue - 46_802 * red);
            row[at + 2] = sample(luma + 116_130 * blue);
        }
    }

    private static byte sample(int scaled) {
        return (byte) Math.max(0, Math.min(255, scaled >> 16));
    }
}
