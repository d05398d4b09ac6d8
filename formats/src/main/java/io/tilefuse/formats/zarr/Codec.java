package io.tilefuse.formats.zarr;

import com.github.luben.zstd.RecyclingBufferPool;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import io.tilefuse.api.RasqlException;
import io.tilefuse.formats.cells.ChunkedArray;
import io.tilefuse.model.ErrorCode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import java.util.zip.DataFormatException;
import java.util.zip.GZIPInputStream;
import java.util.zip.Inflater;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;
import org.tukaani.xz.BasicArrayCache;
import org.tukaani.xz.XZInputStream;

/** Undoes one step from bytes to bytes. Both versions of Zarr have the same steps, under much the same names. */
public interface Codec {
    /** It is an error if the result would be longer than it can be. The given bytes may be changed. */
    byte[] decode(byte[] coded, int mostBytes);

    /** A stream whose making may fail too. */
    interface Opening {
        InputStream open() throws IOException;
    }

    static Codec named(String name, Node settings, Node whole) {
        return switch (name.replaceFirst("^numcodecs\\.", "")) {
            case "blosc" -> Blosc::decode;
            case "zstd" -> Codec::zstd;
            case "gzip" ->
                (coded, most) -> drain(() -> new GZIPInputStream(new ByteArrayInputStream(coded), 1 << 16), most);
            case "zlib" -> Codec::zlib;
            case "lz4" -> Codec::lz4;
            case "lzma" -> xz(settings.get("format"));
            case "crc32c" -> checksum(CRC32C::new, settings.get("location").choice("end", "start"));
            case "crc32" -> checksum(CRC32::new, settings.get("location").choice("start", "end"));
            case "adler32" -> checksum(Adler32::new, settings.get("location").choice("start", "end"));
            case "shuffle" -> shuffle(settings.get("elementsize"));
            case "delta" -> new Delta(settings);
            case "fixedscaleoffset" ->
                new Rescaling(
                        settings.get("dtype"),
                        settings.get("astype"),
                        settings.get("scale").real(),
                        settings.get("offset").real());
            case "astype" -> new Rescaling(settings.get("decode_dtype"), settings.get("encode_dtype"), 1, 0);
            case "quantize" -> new Rescaling(settings.get("dtype"), settings.get("astype"), 1, 0);
            case "bitround" -> (coded, most) -> coded;
            default -> throw whole.unsupported();
        };
    }

    /** The steps, listed in the order of writing, as one. */
    static Codec undoing(List<Codec> steps) {
        return (coded, most) -> {
            byte[] bytes = coded;
            for (int n = steps.size() - 1; n >= 0; n--) {
                bytes = steps.get(n).decode(bytes, n == 0 ? most : mostCoded(most));
            }
            return bytes;
        };
    }

    /** A bound on what any sensible steps make of so many bytes. */
    static int mostCoded(int bytes) {
        return bytes + bytes / 2 + 4096;
    }

    static byte[] zstd(byte[] coded, int most) {
        return drain(
                () -> new ZstdInputStreamNoFinalizer(new ByteArrayInputStream(coded), RecyclingBufferPool.INSTANCE),
                most);
    }

    static byte[] zlib(byte[] coded, int most) {
        // Deflate shortens nothing by more than this factor, so a header alone cannot claim memory.
        byte[] plain = new byte[(int) Math.min(most, 1032L * coded.length)];
        Inflater inflater = new Inflater();
        try {
            inflater.setInput(coded);
            int length = inflater.inflate(plain);
            if (inflater.inflate(new byte[1]) > 0) {
                throw tooLong(most);
            }
            if (!inflater.finished()) {
                throw damaged("its deflated data ends early");
            }
            return length == plain.length ? plain : Arrays.copyOf(plain, length);
        } catch (DataFormatException e) {
            throw damaged("it cannot be unpacked: " + e.getMessage());
        } finally {
            inflater.end();
        }
    }

    /** A block of LZ4 that unpacks to exactly this many bytes. */
    static byte[] lz4Block(byte[] coded, int start, int size) {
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
    static byte[] drain(Opening stream, int most) {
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

    static RasqlException tooLong(int most) {
        return damaged("it unpacks to more than " + most + " bytes");
    }

    static RasqlException damaged(String cause) {
        return ErrorCode.CONVERSION_FAILED.error("damaged or cut off: %s", cause);
    }

    private static byte[] lz4(byte[] coded, int most) {
        int size = integerAt(coded, 0);
        if (size > most) {
            throw tooLong(most);
        }
        return lz4Block(coded, Integer.BYTES, size);
    }

    /** Python's format 1 is the container of xz. The decoder takes as much memory as the writer's dictionary had. */
    private static Codec xz(Node format) {
        if (format.exists() && format.integer(1, 3) != 1) {
            throw format.unsupported();
        }
        int mostKilobytes = (int) (ChunkedArray.MOST_CHUNK_BYTES >> 10);
        return (coded, most) -> drain(
                () -> new XZInputStream(new ByteArrayInputStream(coded), mostKilobytes, BasicArrayCache.getInstance()),
                most);
    }

    private static Codec shuffle(Node setting) {
        int width = setting.exists() ? (int) setting.integer(0, Integer.MAX_VALUE) : 4;
        return (coded, most) -> width < 2 ? coded : Shuffles.ofBytes(coded, width);
    }

    private static Codec checksum(Supplier<Checksum> kind, String location) {
        return (coded, most) -> {
            int length = coded.length - Integer.BYTES;
            int start = location.equals("end") ? 0 : Integer.BYTES;
            int stated = integerAt(coded, start == 0 ? length : 0);
            Checksum sum = kind.get();
            sum.update(coded, start, length);
            if (stated != (int) sum.getValue()) {
                throw damaged("its checksum is wrong");
            }
            return Arrays.copyOfRange(coded, start, start + length);
        };
    }

    /** A little-endian number that may not be there. */
    static int integerAt(byte[] bytes, int at) {
        if (at < 0 || at > bytes.length - Integer.BYTES) {
            throw damaged("it ends early");
        }
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(at);
    }
}
