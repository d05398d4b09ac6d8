package io.tilefuse.formats.hdf5;

import io.jhdf.Utils;
import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.StructType;
import io.tilefuse.formats.cf.Characters;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The type of a dataset's or an attribute's elements. jhdf knows no version from HDF5 1.12 on, so it is read here. One
 * that means nothing to us is not read to its end, and neither is a type that holds it.
 *
 * @param element present if a cell can hold it
 */
record Datatype(Kind kind, int size, Optional<ElementLayout> element) {
    enum Kind {
        TEXT,
        BLANK_PADDED_TEXT,
        HEAP_TEXT,
        REFERENCE,
        HEAP_REFERENCES,
        OTHER
    }

    private static final int INTEGER = 0;
    private static final int REAL = 1;
    private static final int STRING = 3;
    private static final int BIT_FIELD = 4;
    private static final int COMPOUND = 6;
    private static final int REFERENCE = 7;
    private static final int ENUMERATION = 8;
    private static final int LIST = 9;

    /** From this version on, names are not padded to eight bytes. */
    private static final int PACKED = 3;

    static Datatype read(ByteBuffer in) {
        int head = in.getInt();
        int version = (head >> 4) & 15;
        int flags = head >>> 8;
        int size = in.getInt();
        if (size < 1) {
            throw CheckedStorage.damaged("a type has no size");
        }
        ByteOrder order = (flags & 1) == 0 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
        Kind kind = switch (head & 15) {
            case STRING -> (flags & 15) == 2 ? Kind.BLANK_PADDED_TEXT : Kind.TEXT;
            case REFERENCE -> (flags & 15) == 0 ? Kind.REFERENCE : Kind.OTHER;
            case LIST ->
                (flags & 15) == 1
                        ? Kind.HEAP_TEXT
                        : read(in).kind == Kind.REFERENCE ? Kind.HEAP_REFERENCES : Kind.OTHER;
            default -> Kind.OTHER;
        };
        Optional<ElementLayout> element = switch (head & 15) {
            case INTEGER -> integer(in, size, (flags & 8) != 0, order);
            case BIT_FIELD -> integer(in, size, false, order);
            case REAL -> real(in, size, order).filter(any -> (flags & 0x40) == 0); // That is the order of a VAX.
            case ENUMERATION -> enumeration(in, version, flags & 0xffff).filter(base -> base.size() == size);
            case COMPOUND -> compound(in, version, flags & 0xffff, size);
            default -> Optional.empty();
        };
        return new Datatype(kind, size, element);
    }

    boolean isText() {
        return kind == Kind.TEXT || kind == Kind.BLANK_PADDED_TEXT || kind == Kind.HEAP_TEXT;
    }

    boolean isInHeap() {
        return kind == Kind.HEAP_TEXT || kind == Kind.HEAP_REFERENCES;
    }

    private static Optional<ElementLayout> integer(ByteBuffer in, int size, boolean signed, ByteOrder order) {
        return usesAllBits(in, size) && Integer.bitCount(size) == 1 && size <= Long.BYTES
                ? Optional.of(ElementLayout.atom(Atom.integer(size, signed), size, order))
                : Optional.empty();
    }

    private static Optional<ElementLayout> real(ByteBuffer in, int size, ByteOrder order) {
        boolean whole = usesAllBits(in, size);
        int mantissa = in.getInt() >>> 24;
        int bias = in.getInt();
        boolean ieee = switch (size) {
            case 2 -> mantissa == 10 && bias == 15;
            case 4 -> mantissa == 23 && bias == 127;
            default -> size == 8 && mantissa == 52 && bias == 1023;
        };
        return whole && ieee
                ? Optional.of(ElementLayout.atom(size == 8 ? Atom.DOUBLE : Atom.FLOAT, size, order))
                : Optional.empty();
    }

    private static boolean usesAllBits(ByteBuffer in, int size) {
        int first = in.getChar();
        return in.getChar() == size * Byte.SIZE && first == 0;
    }

    private static Optional<ElementLayout> enumeration(ByteBuffer in, int version, int count) {
        return read(in).element.map(base -> {
            List<String> names =
                    Stream.generate(() -> name(in, version)).limit(count).toList();
            ByteBuffer values = Utils.createSubBuffer(in, Math.multiplyExact(count, base.size()));
            boolean bool = names.equals(List.of("FALSE", "TRUE")) && values.equals(ByteBuffer.wrap(new byte[] {0, 1}));
            return bool ? ElementLayout.atom(Atom.BOOL, 1, ByteOrder.LITTLE_ENDIAN) : base;
        });
    }

    private static Optional<ElementLayout> compound(ByteBuffer in, int version, int count, int size) {
        int offsetBytes =
                version < PACKED ? Integer.BYTES : Integer.BYTES - Integer.numberOfLeadingZeros(size) / Byte.SIZE;
        List<ElementLayout.Member> members = new ArrayList<>();
        while (members.size() < count) {
            String name = name(in, version);
            int offset = Utils.readBytesAsUnsignedInt(in, offsetBytes);
            boolean array = version == 1 && Utils.createSubBuffer(in, 28).get(0) != 0;
            Optional<ElementLayout> field = read(in).element.filter(each -> !(each.cellType() instanceof StructType));
            if (array || field.isEmpty()) {
                return Optional.empty();
            }
            members.add(new ElementLayout.Member(name, offset, field.get()));
        }
        return members.isEmpty() ? Optional.empty() : Optional.of(ElementLayout.compound(members, size));
    }

    private static String name(ByteBuffer in, int version) {
        String name = Characters.text(in);
        int length = 1;
        while (in.get() != 0) {
            length++;
        }
        in.position(in.position() + (version < PACKED ? -length & 7 : 0));
        return name;
    }
}
