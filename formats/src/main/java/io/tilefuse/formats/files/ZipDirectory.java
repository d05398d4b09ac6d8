package io.tilefuse.formats.files;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.formats.compression.Unpacking;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.model.StopSignal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;

/**
 * The list at the end of a zip file. The JDK reads one only from a file on disk, and an upload is none. Commons Compress
 * takes a damaged entry for the end of the list, which would turn all later chunks of a Zarr store into absent ones.
 * Counting its entries is not enough, since it also accepts a damaged name. Both checks need most of this class.
 */
final class ZipDirectory {
    private static final int END = 0x06054b50;
    private static final int END_BYTES = 22;
    private static final int LOCATOR = 0x07064b50;
    private static final int LOCATOR_BYTES = 20;
    private static final int LONG_END = 0x06064b50;
    private static final int ENTRY = 0x02014b50;
    private static final int ENTRY_BYTES = 46;
    private static final int LOCAL = 0x04034b50;
    private static final int LOCAL_BYTES = 30;

    /** Stands for a number that is among the entry's extra fields, because it needs more than 32 bits. */
    private static final long ELSEWHERE = 0xffff_ffffL;

    /** Enough for a million chunks, and their list is kept in memory. */
    private static final long MOST_BYTES =
            Math.min(1 << 28, Runtime.getRuntime().maxMemory() / 16);

    private static final Pattern HIDDEN_OR_FOLDER = Pattern.compile("(^|/)(\\.(?!/)|__MACOSX/|$)");

    /** One file in the archive, whose own header lies at the position. */
    record Entry(String name, boolean deflated, int checksum, long size, long packedSize, long position) {
        void verify(Bytes content) {
            CRC32 sum = new CRC32();
            ByteBuffer buffer = ByteBuffer.allocate((int) Math.min(content.size(), 1 << 18));
            for (long at = 0; at < content.size(); at += buffer.limit()) {
                StopSignal.check();
                content.read(at, buffer.clear().limit((int) Math.min(buffer.capacity(), content.size() - at)));
                sum.update(buffer.flip());
            }
            if ((int) sum.getValue() != checksum || content.size() != size) {
                throw Unpacking.damaged("its checksum in the zip file is wrong");
            }
        }
    }

    private ZipDirectory() {}

    /** By name. Where a name is repeated, as it is when Zarr rewrites a key, the last one counts. */
    static NavigableMap<String, Entry> read(Bytes zip) {
        long end = findEnd(zip);
        ByteBuffer record = at(zip, end, END_BYTES);
        long size = Integer.toUnsignedLong(record.getInt(12));
        long start = Integer.toUnsignedLong(record.getInt(16));
        if (end >= LOCATOR_BYTES && at(zip, end - LOCATOR_BYTES, 4).getInt() == LOCATOR) {
            end = at(zip, end - LOCATOR_BYTES, LOCATOR_BYTES).getLong(8);
            record = at(zip, end, 56);
            require(record.getInt(0) == LONG_END);
            size = record.getLong(40);
            start = record.getLong(48);
        }
        require(start + size == end);
        if (size > MOST_BYTES && size < end) {
            throw ErrorCode.LIMIT_EXCEEDED
                    .error("the zip file's list of entries takes more than %d MB", MOST_BYTES >> 20)
                    .advise("Unpack it, and import the folder.");
        }
        NavigableMap<String, Entry> entries = new TreeMap<>();
        List<Entry> listed = new ArrayList<>();
        for (ByteBuffer list = at(zip, start, size); list.hasRemaining(); ) {
            Entry entry = next(list);
            zip.expect(entry.position, LOCAL_BYTES + (long) entry.name.getBytes(StandardCharsets.UTF_8).length);
            listed.add(entry);
        }
        for (Entry entry : listed) {
            // A name that was damaged here would otherwise turn its chunk into an absent one.
            require(at(zip, entry.position, 4).getInt() == LOCAL && entry.name.equals(localName(zip, entry)));
            entries.put(entry.name.replace('\\', '/'), entry);
        }
        return entries;
    }

    static boolean isVisibleFile(String name) {
        return !HIDDEN_OR_FOLDER.matcher(name).find();
    }

    /** An entry's bytes as the archive has them. */
    static Bytes packed(Bytes zip, Entry entry) {
        ByteBuffer local = at(zip, entry.position, LOCAL_BYTES);
        long start = entry.position + LOCAL_BYTES + local.getChar(26) + local.getChar(28);
        require(entry.packedSize >= 0 && entry.packedSize <= zip.size() - start && entry.size >= 0);
        require(entry.deflated || entry.size == entry.packedSize);
        return zip.slice(start, entry.packedSize);
    }

    private static String localName(Bytes zip, Entry entry) {
        int length = at(zip, entry.position, LOCAL_BYTES).getChar(26);
        return new String(at(zip, entry.position + LOCAL_BYTES, length).array(), StandardCharsets.UTF_8);
    }

    private static long findEnd(Bytes zip) {
        long start = Math.max(0, zip.size() - END_BYTES - 0xffff);
        ByteBuffer tail = at(zip, start, zip.size() - start);
        for (int at = tail.limit() - END_BYTES; at >= 0; at--) {
            if (tail.getInt(at) == END && at + END_BYTES + tail.getChar(at + 20) <= tail.limit()) {
                return start + at;
            }
        }
        throw ErrorCode.CONVERSION_FAILED.error(
                "this is not a zip file, or it is cut off: its list of entries is not there");
    }

    private static Entry next(ByteBuffer list) {
        ByteBuffer fixed = take(list, ENTRY_BYTES);
        require(fixed.getInt(0) == ENTRY);
        String name =
                StandardCharsets.UTF_8.decode(take(list, fixed.getChar(28))).toString();
        ByteBuffer extras = take(list, fixed.getChar(30));
        take(list, fixed.getChar(32));
        int method = fixed.getChar(10);
        if ((fixed.getChar(8) & 1) != 0 || (method != ZipEntry.STORED && method != ZipEntry.DEFLATED)) {
            throw ErrorCode.NOT_SUPPORTED
                    .error("the zip file's entry %.200s is encrypted, or packed by other means than Deflate", name)
                    .advise("Unpack it, and import the folder.");
        }
        long[] numbers = IntStream.of(24, 20, 42)
                .mapToLong(at -> Integer.toUnsignedLong(fixed.getInt(at)))
                .toArray();
        while (extras.remaining() >= 4) {
            boolean longNumbers = extras.getChar() == 1;
            ByteBuffer extra = take(extras, extras.getChar());
            for (int n = 0; longNumbers && n < numbers.length; n++) {
                numbers[n] = numbers[n] == ELSEWHERE ? take(extra, Long.BYTES).getLong() : numbers[n];
            }
        }
        return new Entry(name, method == ZipEntry.DEFLATED, fixed.getInt(16), numbers[0], numbers[1], numbers[2]);
    }

    private static ByteBuffer take(ByteBuffer from, int length) {
        require(length <= from.remaining());
        from.position(from.position() + length);
        return from.slice(from.position() - length, length).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static ByteBuffer at(Bytes zip, long position, long length) {
        require(position >= 0 && length >= 0 && length <= zip.size() - position);
        return ByteBuffer.wrap(KeyStore.whole(zip.slice(position, length), Integer.MAX_VALUE))
                .order(ByteOrder.LITTLE_ENDIAN);
    }

    private static void require(boolean sound) {
        if (!sound) {
            throw ErrorCode.CONVERSION_FAILED.error(
                    "the zip file is damaged: its list of entries does not fit its content");
        }
    }
}
