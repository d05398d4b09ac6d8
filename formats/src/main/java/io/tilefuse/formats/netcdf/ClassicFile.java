package io.tilefuse.formats.netcdf;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.cf.CfFile;
import io.tilefuse.formats.cf.Characters;
import io.tilefuse.formats.cf.Group;
import io.tilefuse.formats.cf.Variable;
import io.tilefuse.formats.contract.DataFile;
import io.tilefuse.formats.hdf5.Hdf5File;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.formats.request.OpenRequest;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.tile.Channel;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The header of a classic netCDF file: CDF-1, CDF-2 with its wide offsets, or CDF-5 with wide counts and more types.
 * It lists dimensions, attributes and variables. All is big-endian and padded to four bytes.
 */
public final class ClassicFile {
    private static final int DIMENSIONS = 0x0a;
    private static final int VARIABLES = 0x0b;
    private static final int ATTRIBUTES = 0x0c;
    private static final int MOST_HEADER_BYTES = 16 << 20;

    /** From 1. Here {@code char} stands for text the first time, and for unsigned bytes the second. */
    private static final List<Atom> TYPES = List.of(
            Atom.OCTET,
            Atom.CHAR,
            Atom.SHORT,
            Atom.LONG,
            Atom.FLOAT,
            Atom.DOUBLE,
            Atom.CHAR,
            Atom.USHORT,
            Atom.ULONG,
            Atom.INT64,
            Atom.UINT64);

    private static final int TEXT = 2;

    /** A length of 0 marks the unlimited one. */
    record Dimension(String name, long length) {}

    /** A variable as the header lists it. */
    record Entry(
            String name, List<Dimension> axes, Map<String, Attribute> attributes, Atom type, boolean text, long begin) {
        boolean hasRecords() {
            return !axes.isEmpty() && axes.get(0).length == 0;
        }

        /** Of one record, or of all of it if it has no records. */
        long bytes() {
            return axes.stream().mapToLong(axis -> Math.max(1, axis.length)).reduce(type.bytes(), Math::multiplyExact);
        }
    }

    private final Bytes bytes;
    private final DataInputStream in;
    private long position;
    private final int version;

    private ClassicFile(Bytes bytes) throws IOException {
        this.bytes = bytes;
        this.in = new DataInputStream(new BufferedInputStream(bytes.open()));
        this.version = take(4).get(3);
    }

    /** Any netCDF file, for the name does not say which kind is meant. */
    public static DataFile open(OpenRequest request) throws IOException {
        Bytes bytes = request.bytes();
        String start = new String(bytes.open().readNBytes(4), StandardCharsets.ISO_8859_1);
        if (!start.matches("CDF[\1\2\5]")) {
            return Hdf5File.open(request);
        }
        try {
            return new CfFile(List.of(new ClassicFile(bytes).root()), () -> {});
        } catch (ArithmeticException e) {
            throw damaged("a variable has more than 2^63 bytes");
        }
    }

    private Group root() throws IOException {
        long claimedRecords = version == 5 ? take(8).getLong() : take(4).getInt();
        List<Dimension> dimensions = new ArrayList<>();
        for (long n = listLength(DIMENSIONS); n > 0; n--) {
            dimensions.add(new Dimension(name(), count()));
        }
        Map<String, Attribute> attributes = attributes();
        List<Entry> entries = new ArrayList<>();
        for (long n = listLength(VARIABLES); n > 0; n--) {
            entries.add(entry(dimensions));
        }

        // A record holds one step of each variable that has any. With only one such variable there is no padding.
        List<Entry> recorded = entries.stream().filter(Entry::hasRecords).toList();
        long pitch = recorded.size() == 1
                ? recorded.get(0).bytes()
                : recorded.stream().mapToLong(entry -> padded(entry.bytes())).reduce(0, Math::addExact);
        long records = version == 5 ? claimedRecords : claimedRecords & 0xffff_ffffL;
        if (claimedRecords == -1 && !recorded.isEmpty()) {
            records = (bytes.size() - recorded.get(0).begin) / pitch; // A writer of a stream could not know.
        }
        requireRoom(entries, records, pitch);
        List<Variable> variables = new ArrayList<>();
        for (Entry entry : entries) {
            variables.add(new ClassicVariable(bytes, entry, records, pitch));
        }
        return new Group("", attributes, variables);
    }

    /** The format has no checksums, but a damaged extent or offset mostly makes variables overlap. */
    private void requireRoom(List<Entry> entries, long records, long pitch) {
        long free = position;
        long end = 0;
        for (Entry entry :
                entries.stream().sorted(Comparator.comparingLong(Entry::begin)).toList()) {
            if (entry.begin < free || records < 0) {
                throw damaged("the variable " + entry.name + " overlaps what comes before it");
            }
            free = Math.addExact(entry.begin, entry.bytes());
            if (!entry.hasRecords() || records > 0) {
                end = Math.max(
                        end, Math.addExact(free, entry.hasRecords() ? Math.multiplyExact(records - 1, pitch) : 0));
            }
        }
        if (end > bytes.size()) {
            throw ErrorCode.CONVERSION_FAILED.error(
                    "the netCDF file is cut off: it has %d of its %d bytes", bytes.size(), end);
        }
    }

    private Entry entry(List<Dimension> dimensions) throws IOException {
        String name = name();
        List<Dimension> axes = new ArrayList<>();
        for (long n = count(); n > 0; n--) {
            long id = count();
            if (id >= dimensions.size() || (!axes.isEmpty() && dimensions.get((int) id).length == 0)) {
                throw damaged("the variable " + name + " has an impossible dimension");
            }
            axes.add(dimensions.get((int) id));
        }
        Map<String, Attribute> attributes = attributes();
        int code = take(4).getInt();
        long size = count();
        long begin = version == 1 ? count() : take(8).getLong();
        Entry entry = new Entry(name, axes, attributes, type(code), code == TEXT, begin);
        // Sizes from 4 GB on do not fit the field, and some writers leave out the padding.
        if (entry.bytes() < 0xffff_fff0L
                && padded(size) != padded(entry.bytes())
                && !(size == 0 && entry.hasRecords())) {
            throw damaged("the size of the variable " + name + " does not follow from its dimensions");
        }
        return entry;
    }

    private Map<String, Attribute> attributes() throws IOException {
        Map<String, Attribute> attributes = new LinkedHashMap<>();
        for (long n = listLength(ATTRIBUTES); n > 0; n--) {
            String name = name();
            int code = take(4).getInt();
            long count = count();
            ByteBuffer values = take(Math.multiplyExact(count, type(code).bytes()));
            if (code == TEXT) {
                attributes.put(name, Attribute.of(Characters.text(values)));
            } else if (count > 0) {
                Channel numbers = Channel.allocate(type(code), (int) count);
                numbers.readFrom(values, 0, (int) count);
                attributes.put(name, Attribute.of(numbers));
            }
        }
        return attributes;
    }

    private Atom type(int code) {
        if (code < 1 || code > (version == 5 ? TYPES.size() : 6)) {
            throw damaged("there is no type " + code);
        }
        return TYPES.get(code - 1);
    }

    private long listLength(int tag) throws IOException {
        int found = take(4).getInt();
        long length = count();
        if (found != tag && (found != 0 || length != 0)) {
            throw damaged("a list in its header has the wrong tag");
        }
        return length;
    }

    private String name() throws IOException {
        String name = Characters.text(take(count()));
        if (name.isEmpty()) {
            throw damaged("a name is empty");
        }
        return name;
    }

    private long count() throws IOException {
        long count = version == 5 ? take(8).getLong() : Integer.toUnsignedLong(take(4).getInt());
        if (count < 0) {
            throw damaged("a count is negative");
        }
        return count;
    }

    /** The next bytes, less their padding. */
    private ByteBuffer take(long length) throws IOException {
        if (padded(length) > bytes.size() - position) {
            throw ErrorCode.CONVERSION_FAILED.error("the netCDF file is cut off or damaged: it ends within its header");
        }
        position += padded(length);
        if (position > MOST_HEADER_BYTES) {
            throw ErrorCode.LIMIT_EXCEEDED.error("the header of a netCDF file may take %d MB", MOST_HEADER_BYTES >> 20);
        }
        return ByteBuffer.wrap(in.readNBytes((int) padded(length)), 0, (int) length);
    }

    private static long padded(long length) {
        return Math.addExact(length, 3) & ~3;
    }

    private static RasqlException damaged(String cause) {
        return ErrorCode.CONVERSION_FAILED.error("the netCDF file is damaged: %.300s", cause);
    }
}
