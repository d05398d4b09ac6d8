package io.tilefuse.formats.zarr;

import io.tilefuse.formats.cells.ChunkedArray;
import io.tilefuse.formats.compression.Blosc;
import io.tilefuse.formats.compression.Shuffles;
import io.tilefuse.formats.compression.Unpacking;
import java.io.ByteArrayInputStream;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import java.util.zip.GZIPInputStream;
import org.tukaani.xz.BasicArrayCache;
import org.tukaani.xz.XZInputStream;

/** Undoes one step from bytes to bytes. Both versions of Zarr have the same steps, under much the same names. */
interface ZarrCodec {
    /** It is an error if the result would be longer than it can be. The given bytes may be changed. */
    byte[] decode(byte[] coded, int mostBytes);

    static ZarrCodec named(String name, JsonPlace settings, JsonPlace whole) {
        return switch (name.replaceFirst("^numcodecs\\.", "")) {
            case "blosc" -> Blosc::decode;
            case "zstd" -> Unpacking::zstd;
            case "gzip" ->
                (coded, most) ->
                        Unpacking.drain(() -> new GZIPInputStream(new ByteArrayInputStream(coded), 1 << 16), most);
            case "zlib" -> Unpacking::zlib;
            case "lz4" -> ZarrCodec::lz4;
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
    static ZarrCodec undoing(List<ZarrCodec> steps) {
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

    private static byte[] lz4(byte[] coded, int most) {
        int size = Unpacking.integerAt(coded, 0);
        if (size > most) {
            throw Unpacking.tooLong(most);
        }
        return Unpacking.lz4Block(coded, Integer.BYTES, size);
    }

    /** Python's format 1 is the container of xz. The decoder takes as much memory as the writer's dictionary had. */
    private static ZarrCodec xz(JsonPlace format) {
        if (format.exists() && format.integer(1, 3) != 1) {
            throw format.unsupported();
        }
        int mostKilobytes = (int) (ChunkedArray.MOST_CHUNK_BYTES >> 10);
        return (coded, most) -> Unpacking.drain(
                () -> new XZInputStream(new ByteArrayInputStream(coded), mostKilobytes, BasicArrayCache.getInstance()),
                most);
    }

    private static ZarrCodec shuffle(JsonPlace setting) {
        int width = setting.exists() ? (int) setting.integer(0, Integer.MAX_VALUE) : 4;
        return (coded, most) -> width < 2 ? coded : Shuffles.ofBytes(coded, width);
    }

    private static ZarrCodec checksum(Supplier<Checksum> kind, String location) {
        return (coded, most) -> {
            int length = coded.length - Integer.BYTES;
            int start = location.equals("end") ? 0 : Integer.BYTES;
            int stated = Unpacking.integerAt(coded, start == 0 ? length : 0);
            Checksum sum = kind.get();
            sum.update(coded, start, length);
            if (stated != (int) sum.getValue()) {
                throw Unpacking.damaged("its checksum is wrong");
            }
            return Arrays.copyOfRange(coded, start, start + length);
        };
    }
}
