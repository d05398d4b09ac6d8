package io.tilefuse.formats.hdf5;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.model.axes.Attribute;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;

/** Writes the header of one object, in version 2, with all its attributes and links inside. */
final class HeaderWriter {
    private static final int MOST_MESSAGE_BYTES = 0xffff;
    private static final int MOST_FIXED_TEXT = 32 << 10;
    private static final int UTF_8 = 1;
    private static final int DEFLATE = 1;
    private static final int SHUFFLE = 2;

    private final HeapWriter heap;
    private final FieldBuffer messages = new FieldBuffer();

    HeaderWriter(HeapWriter heap) {
        this.heap = heap;
        add(
                MessageType.ATTRIBUTE_INFO,
                new FieldBuffer().octets(0, 0).wide(CheckedStorage.NOWHERE).wide(CheckedStorage.NOWHERE));
    }

    /** Makes it a group. netCDF needs the order in which the members were made. */
    void links(Map<String, Long> members) {
        add(
                MessageType.LINK_INFO,
                new FieldBuffer()
                        .octets(0, 1)
                        .wide(members.size())
                        .wide(CheckedStorage.NOWHERE)
                        .wide(CheckedStorage.NOWHERE));
        add(MessageType.GROUP_INFO, new FieldBuffer().octets(0, 0));
        int order = 0;
        for (Map.Entry<String, Long> member : members.entrySet()) {
            FieldBuffer name = new FieldBuffer().text(member.getKey());
            // The flags announce a length of two bytes, the order and the character set.
            add(
                    MessageType.LINK,
                    new FieldBuffer()
                            .octets(1, 0x15)
                            .wide(order++)
                            .octets(UTF_8)
                            .number(name.size(), 2)
                            .add(name)
                            .wide(member.getValue()));
        }
    }

    /** Makes it a dataset, which must then be told to be {@link #contiguous} or {@link #deflated}. */
    void dataset(FieldBuffer type, long[] extents, Optional<FieldBuffer> fill) {
        add(MessageType.DATASPACE, TypeMessages.space(extents));
        add(MessageType.DATATYPE, type);
        // The flags say that space is allocated late and filled if there is a value, and whether one follows.
        FieldBuffer message = new FieldBuffer().octets(3, fill.isPresent() ? 0x2a : 0x0a);
        fill.ifPresent(value -> message.number(value.size(), 4).add(value));
        add(MessageType.FILL_VALUE, message);
    }

    void contiguous(long address, long bytes) {
        add(MessageType.LAYOUT, new FieldBuffer().octets(3, 1).wide(address).wide(bytes));
    }

    /** The elements are in chunks, which are shuffled, deflated, and listed by the {@link ChunkTree} at an address. */
    void deflated(long tree, long[] chunk, int elementBytes, int level) {
        FieldBuffer filters = new FieldBuffer().octets(2, 2);
        // Each filter has its number, a flag that makes it optional, and one parameter.
        filters.number(SHUFFLE, 2).number(1, 2).number(1, 2).number(elementBytes, 4);
        filters.number(DEFLATE, 2).number(1, 2).number(1, 2).number(level, 4);
        add(MessageType.FILTERS, filters);
        FieldBuffer layout = new FieldBuffer().octets(3, 2, chunk.length + 1).wide(tree);
        LongStream.of(chunk).forEach(extent -> layout.number(extent, 4));
        add(MessageType.LAYOUT, layout.number(elementBytes, 4));
    }

    void attribute(String name, Attribute value) {
        if (value instanceof Attribute.Values numbers) {
            Atom type = numbers.type() == Atom.BOOL ? Atom.OCTET : numbers.type();
            attribute(
                    name,
                    TypeMessages.of(type),
                    TypeMessages.space(numbers.bits().size()),
                    fieldsOf(numbers));
            return;
        }
        List<String> texts = ((Attribute.Texts) value).values();
        FieldBuffer fixed = new FieldBuffer().text(String.join("", texts));
        boolean ascii = fixed.size() == String.join("", texts).length();
        if (texts.size() < 2 && fixed.size() < MOST_FIXED_TEXT && ascii) {
            // This is netCDF's type char, which older programs read too. HDF5's own tools want the zero.
            fixed.octets(0);
            attribute(name, TypeMessages.fixedText(fixed.size()), TypeMessages.space(), fixed);
        } else {
            attribute(name, TypeMessages.text(), TypeMessages.space(texts.size()), heap.addAll(texts));
        }
    }

    void attribute(String name, FieldBuffer type, FieldBuffer space, FieldBuffer data) {
        FieldBuffer spelled = new FieldBuffer().text(name).octets(0);
        FieldBuffer message = new FieldBuffer()
                .octets(3, 0)
                .number(spelled.size(), 2)
                .number(type.size(), 2)
                .number(space.size(), 2)
                .octets(UTF_8)
                .add(spelled)
                .add(type)
                .add(space)
                .add(data);
        if (message.size() > MOST_MESSAGE_BYTES) {
            throw ErrorCode.LIMIT_EXCEEDED.error("the attribute %.100s takes more than 64 KB", name);
        }
        add(MessageType.ATTRIBUTE, message);
    }

    static FieldBuffer fieldsOf(Attribute.Values numbers) {
        FieldBuffer fields = new FieldBuffer();
        for (long bits : numbers.bits()) {
            long stored = numbers.type() == Atom.FLOAT
                    ? Float.floatToRawIntBits((float) Double.longBitsToDouble(bits))
                    : bits;
            fields.number(stored, numbers.type().bytes());
        }
        return fields;
    }

    FieldBuffer finish() {
        return new FieldBuffer()
                .text("OHDR")
                .octets(2, 2)
                .number(messages.size(), 4)
                .add(messages)
                .checksum();
    }

    private void add(MessageType type, FieldBuffer body) {
        messages.octets(type.code).number(body.size(), 2).octets(0).add(body);
    }
}
