package io.tilefuse.formats.compression;

import com.github.luben.zstd.RecyclingBufferPool;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;

/** The libraries' decompressors, each held to the most bytes that its result can have. */
public final class Unpacking {
    private Unpacking() {}

    /** A stream whose making may fail too. */
    public interface Opening {
        InputStream open() throws IOException;
    }

    public static byte[] zstd(byte[] coded, int most) {
        return drain(
                () -> new ZstdInputStreamNoFinalizer(new ByteArrayInputStream(coded), RecyclingBufferPool.INSTANCE),
                most);
    }

    public static byte[] zlib(byte[] coded, int most) {
        byte[] plain = new byte[(int) Math.min(most, Zlib.MOST_EXPANSION * coded.length)];
        int length = Zlib.inflate(coded, coded.length, plain, plain.length);
        return length == plain.length ? plain : Arrays.copyOf(plain, length);
    }

    /** A block of LZ4 that unpacks to exactly this many bytes. */
    public static byte[] lz4Block(byte[] coded, int start, int size) {
        if (size < 0 || size / 255 > coded.length) {
            throw damaged("its LZ4 block is too short for " + size + " bytes");
        }
        byte[] plain = new byte[size];
        try {
            if (LZ4Factory.safeInstance()
                            .safeDecompressor()
                            .decompress(coded, start, coded.length - start, plain, 0, size)
                    == size) {
                return plain;
            }
            throw damaged("its LZ4 block ends early");
        } catch (LZ4Exception | IndexOutOfBoundsException e) {
            throw damaged("its LZ4 block is malformed");
        }
    }

    /** All of a stream. Memory grows with what it really holds, and not with what a header claims. */
    public static byte[] drain(Opening stream, int most) {
        try (InputStream in = stream.open()) {
            byte[] bytes = in.readNBytes(most);
            if (in.read() >= 0) {
                throw tooLong(most);
            }
            return bytes;
        } catch (IOException e) {
            throw damaged("it cannot be unpacked: " + Objects.toString(e.getMessage(), "it ends early"));
        }
    }

    public static RasqlException tooLong(int most) {
        return damaged("it unpacks to more than " + most + " bytes");
    }

    public static RasqlException damaged(String cause) {
        return ErrorCode.CONVERSION_FAILED.error("damaged or cut off: %s", cause);
    }

    /** A little-endian number that may not be there. */
    public static int integerAt(byte[] bytes, int at) {
        if (at < 0 || at > bytes.length - Integer.BYTES) {
            throw damaged("it ends early");
        }
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(at);
    }
}
