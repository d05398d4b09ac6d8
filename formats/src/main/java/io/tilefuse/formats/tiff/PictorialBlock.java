package io.tilefuse.formats.tiff;

import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.formats.jpeg.JpegDecoder;
import io.tilefuse.formats.jpeg.JpegHeader;
import io.tilefuse.formats.lerc.LercBlob;
import io.tilefuse.formats.raw.RawCells;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import java.awt.image.DataBuffer;
import java.awt.image.DataBufferByte;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** A block whose codec knows of pixels, and must agree with the directory about them. */
record PictorialBlock(Directory directory, SampleLayout samples, int width, int height) {
    byte[] expand(Compression compression, byte[] stored) throws IOException {
        return switch (compression) {
            case JPEG -> jpeg(stored);
            case LERC -> lerc(stored);
            default -> fax(compression, stored);
        };
    }

    /** The tables that all blocks share are a JPEG stream of their own, so its end and the block's start are cut off. */
    private byte[] jpeg(byte[] stored) throws IOException {
        byte[] tables = directory.bytes(Tag.JPEG_TABLES);
        Bytes stream = Bytes.of(
                tables.length < 4 || stored.length < 2
                        ? stored
                        : ByteBuffer.allocate(tables.length + stored.length - 4)
                                .put(tables, 0, tables.length - 2)
                                .put(stored, 2, stored.length - 2)
                                .array());
        JpegHeader header = JpegHeader.read(stream);
        boolean luminance = directory.number(Tag.PHOTOMETRIC_INTERPRETATION, 0) == SampleLayout.YCBCR;
        // Some writers fill up the last strip.
        long mostRows =
                Math.max(height, Math.min(directory.number(Tag.ROWS_PER_STRIP, 0), directory.size(Tag.IMAGE_LENGTH)));
        require(samples.bits() == 8
                && header.width() == width
                && header.height() <= mostRows
                && header.bands() == samples.interleaved()
                && (!luminance || header.bands() == 3));
        ByteArrayOutputStream pixels = new ByteArrayOutputStream();
        JpegDecoder.unpack(stream, header, luminance, pixels);
        return pixels.toByteArray();
    }

    /**
     * A block is one blob, or one for each band if their masks differ. The mask stands for NaN in floats, and in bytes for
     * an alpha band that is only on or off.
     */
    private byte[] lerc(byte[] stored) throws IOException {
        require(samples.type() instanceof Atom
                && samples.bits() == 8 * samples.type().bytes());
        Atom type = (Atom) samples.type();
        int bands = samples.interleaved();
        Channel values = Channel.allocate(type, width * height * bands);
        ByteBuffer blobs = ByteBuffer.wrap(unwrap(stored));
        BitSet valid = new BitSet();
        for (int done = 0; done < bands; ) {
            if (done > 0 && done == bands - 1 && type == Atom.CHAR && !blobs.hasRemaining()) {
                valid.stream().forEach(pixel -> values.set((pixel + 1) * bands - 1, 255));
                break;
            }
            LercBlob blob = LercBlob.read(blobs, Domain.ofExtents(height, width), type, bands - done, valid);
            valid = blob.valid();
            for (int band = 0; band < blob.depth(); band++, done++) {
                for (int pixel = 0; pixel < width * height; pixel++) {
                    values.set(
                            pixel * bands + done,
                            valid.get(pixel) || !type.isFloating()
                                    ? blob.get(pixel, band)
                                    : type.fromDouble(Double.NaN));
                }
            }
        }
        return RawCells.bytes(new Tile(Domain.ofExtents(values.length()), List.of(values)));
    }

    /** The second of LERC's parameters names a codec around it. */
    private byte[] unwrap(byte[] stored) throws IOException {
        long[] parameters = directory.has(Tag.LERC_PARAMETERS) ? directory.numbers(Tag.LERC_PARAMETERS) : new long[0];
        if (parameters.length < 2 || parameters[1] == 0) {
            return stored;
        }
        try (InputStream in = (parameters[1] == 1 ? Compression.DEFLATE : Compression.ZSTD)
                .expand(new ByteArrayInputStream(stored))) {
            // No blob is much larger than its plain pixels and a header for each band.
            return in.readNBytes((2 * width * height + 256) * samples.pixelBytes());
        }
    }

    /** The JDK has the fax codecs only inside its TIFF reader, so the block goes there as a file of one strip. */
    private byte[] fax(Compression compression, byte[] stored) throws IOException {
        require(samples.bits() == 1 && samples.interleaved() == 1);
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        DirectoryWriter fields = new DirectoryWriter()
                .put(Tag.IMAGE_WIDTH, FieldType.LONG, width)
                .put(Tag.IMAGE_LENGTH, FieldType.LONG, height)
                .put(Tag.COMPRESSION, FieldType.SHORT, compression.code)
                .put(Tag.PHOTOMETRIC_INTERPRETATION, FieldType.SHORT, SampleLayout.GREY)
                .put(Tag.T4_OPTIONS, FieldType.LONG, directory.number(Tag.T4_OPTIONS, 0));
        DirectoryWriter.write(List.of(fields), List.of(new long[] {stored.length}), false, file);
        file.write(stored);
        ImageReader reader = ImageIO.getImageReadersByFormatName("tiff").next();
        List<String> warnings = new ArrayList<>();
        reader.addIIOReadWarningListener((source, warning) -> warnings.add(warning));
        try (ImageInputStream in = new MemoryCacheImageInputStream(new ByteArrayInputStream(file.toByteArray()))) {
            reader.setInput(in);
            DataBuffer bits = reader.read(0).getRaster().getDataBuffer();
            warnings.removeIf(warning -> warning.contains("field"));
            if (!warnings.isEmpty()) {
                throw new IOException(warnings.get(0));
            }
            return ((DataBufferByte) bits).getData();
        } catch (IndexOutOfBoundsException e) {
            throw new IOException("a run is longer than its row", e);
        } finally {
            reader.dispose();
        }
    }

    private static void require(boolean agreement) {
        if (!agreement) {
            throw Directory.damaged("a strip or tile does not hold the pixels that the directory describes");
        }
    }
}
