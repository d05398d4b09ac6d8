package io.tilefuse.formats.compression;

import com.fulcrumgenomics.jlibdeflate.LibdeflateCompressor;
import com.fulcrumgenomics.jlibdeflate.LibdeflateDecompressor;
import com.fulcrumgenomics.jlibdeflate.LibdeflateException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.DeflaterInputStream;
import java.util.zip.Inflater;

/**
 * Whole zlib streams. libdeflate is two to three times as fast as the JDK's zlib. The JDK's serves short streams, which
 * would not repay loading a library, and machines on which that cannot be loaded, such as those that mount the temporary
 * folder {@code noexec}.
 */
public final class Zlib {
    /** Deflate shortens nothing by more than this factor, so a header alone cannot claim memory. */
    public static final long MOST_EXPANSION = 1032;

    private static final int SHORT_BYTES = 16 << 10;

    /** Apart, so that it is loaded when first needed. */
    private static final class Libdeflate {
        static final boolean IS_LOADED = load();

        /** As many as there have been threads at once. */
        static final Queue<LibdeflateDecompressor> IDLE = new ConcurrentLinkedQueue<>();

        private static boolean load() {
            try {
                new LibdeflateDecompressor().close();
                return true;
            } catch (UnsatisfiedLinkError notHere) {
                return false;
            }
        }
    }

    private Zlib() {}

    /** Inflates from the start of one array to that of another, and counts the bytes. More than {@code most} are an error. */
    public static int inflate(byte[] coded, int length, byte[] plain, int most) {
        return most > SHORT_BYTES && Libdeflate.IS_LOADED
                ? inflateWithLibdeflate(coded, length, plain, most)
                : inflateWithJdk(coded, length, plain, most);
    }

    private static int inflateWithLibdeflate(byte[] coded, int length, byte[] plain, int most) {
        LibdeflateDecompressor decompressor =
                Objects.requireNonNullElseGet(Libdeflate.IDLE.poll(), LibdeflateDecompressor::new);
        try {
            return decompressor
                    .zlibDecompressEx(coded, 0, length, plain, 0, most)
                    .outputBytesProduced();
        } catch (LibdeflateException damaged) {
            return inflateWithJdk(coded, length, plain, most); // which says what is wrong
        } finally {
            Libdeflate.IDLE.add(decompressor);
        }
    }

    private static int inflateWithJdk(byte[] coded, int length, byte[] plain, int most) {
        Inflater inflater = new Inflater();
        try {
            inflater.setInput(coded, 0, length);
            int count = inflater.inflate(plain, 0, most);
            if (inflater.inflate(new byte[1]) > 0) {
                throw Unpacking.tooLong(most);
            }
            if (!inflater.finished()) {
                throw Unpacking.damaged("its deflated data ends early");
            }
            return count;
        } catch (DataFormatException e) {
            throw Unpacking.damaged("it cannot be unpacked: " + e.getMessage());
        } finally {
            inflater.end();
        }
    }

    /** Deflates at a level from 1 to 9. */
    public static byte[] deflate(byte[] plain, int level) {
        if (plain.length > SHORT_BYTES && Libdeflate.IS_LOADED) {
            try (LibdeflateCompressor compressor = new LibdeflateCompressor(level)) {
                return compressor.zlibCompress(plain);
            }
        }
        Deflater deflater = new Deflater(level);
        try {
            return new DeflaterInputStream(new ByteArrayInputStream(plain), deflater, SHORT_BYTES).readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            deflater.end();
        }
    }
}
