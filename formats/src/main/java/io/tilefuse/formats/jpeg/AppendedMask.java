package io.tilefuse.formats.jpeg;

import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.formats.io.Spool;
import io.tilefuse.formats.io.SpoolSource;
import io.tilefuse.formats.picture.PictureTags;
import io.tilefuse.formats.picture.SpooledPicture;
import io.tilefuse.model.space.Domain;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipException;

/** The mask that GDAL puts after a JPEG's end: a deflated bit for each pixel, and then the length of the JPEG itself. */
final class AppendedMask {
    private static final char END_OF_IMAGE = 0xffd9;
    private static final int ZLIB_MARK = 0x78;

    private AppendedMask() {}

    static Optional<SpooledPicture> find(Bytes file, Domain domain, SpoolSource workspace) {
        long end = file.size() - Integer.BYTES;
        long start = Integer.toUnsignedLong(
                at(file, end).order(ByteOrder.LITTLE_ENDIAN).getInt(0));
        if (start < 2
                || start >= end
                || at(file, start - 2).getChar(0) != END_OF_IMAGE
                || at(file, start).get(0) != ZLIB_MARK) {
            return Optional.empty();
        }
        return Optional.of(new SpooledPicture(
                Atom.CHAR,
                domain,
                1,
                new PictureTags(),
                Optional.empty(),
                workspace,
                cells -> unpack(file.slice(start, end - start), domain.cells(), cells)));
    }

    private static ByteBuffer at(Bytes file, long position) {
        ByteBuffer word = ByteBuffer.allocate(Integer.BYTES);
        file.read(position, word);
        return word;
    }

    /** The lowest bit comes first, and rows are not padded. */
    private static void unpack(Bytes packed, long pixels, Spool cells) throws IOException {
        try (InputStream bits = new BufferedInputStream(new InflaterInputStream(packed.open()))) {
            for (long pixel = 0; pixel < pixels; pixel += Byte.SIZE) {
                int eight = bits.read();
                if (eight < 0) {
                    throw new EOFException();
                }
                for (int bit = 0; bit < Math.min(Byte.SIZE, pixels - pixel); bit++) {
                    cells.write(eight >> bit & 1);
                }
            }
            // Spare bytes follow, and then the checksum.
            bits.transferTo(OutputStream.nullOutputStream());
        } catch (EOFException | ZipException e) {
            throw JpegHeader.damaged("its mask does not inflate");
        }
    }
}
