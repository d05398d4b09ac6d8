package io.tilefuse.formats.hdf5;

import io.tilefuse.model.ErrorCode;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.type.Atom;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Writes the header of one object, in version 2, with all its attributes and links inside. */
final class HeaderWriter {
    private static final int MOST_MESSAGE_BYTES = 0xffff;
    private static final int MOST_FIXED_TEXT = 32 << 10;
    private static final int UTF_8 = 1;

    private final HeapWriter heap;
    private final Fields messages = new Fields();

    HeaderWriter(HeapWriter heap) {
        this.heap = heap;
        add(
                MessageType.ATTRIBUTE_INFO,
                new Fields().octets(0, 0).wide(Storage.NOWHERE).wide(Storage.NOWHERE));
    }

    /** Makes it a group. netCDF needs the order in which the members were made. */
    void links(Map<String, Long> members) {
        add(
                MessageType.LINK_INFO,
                new Fields()
                        .octets(0, 1)
                        .wide(members.size())
                        .wide(Storage.NOWHERE)
                        .wide(Storage.NOWHERE));
        add(MessageType.GROUP_INFO, new Fields().octets(0, 0));
        int order = 0;
        for (Map.Entry<String, Long> member : members.entrySet()) {
            Fields name = new Fields().text(member.getKey());
            // The flags announce a length of two bytes, the order and the character set.
            add(
                    MessageType.LINK,
                    new Fields()
                            .octets(1, 0x15)
                            .wide(order++)
                            .octets(UTF_8)
                            .number(name.size(), 2)
                            .add(name)
                            .wide(member.getValue()));
        }
    }

    /** Makes it a dataset whose elements follow each other. */
    void dataset(Fields type, long[] extents, Optional<Fields> fill, long address, long bytes) {
        add(MessageType.DATASPACE, Descriptions.space(extents));
        add(MessageType.DATATYPE, type);
        // The flags say that space is allocated late and filled if there is a value, and whether one follows.
        Fields message = new Fields().octets(3, fill.isPresent() ? 0x2a : 0x0a);
        fill.ifPresent(value -> message.number(value.size(), 4).add(value));
        add(MessageType.FILL_VALUE, message);
        add(MessageType.LAYOUT, new Fields().octets(3, 1).wide(address).wide(bytes));
    }

    void attribute(String name, Attribute value) {
        if (value instanceof Attribute.Values numbers) {
            Atom type = numbers.type() == Atom.BOOL ? Atom.OCTET : numbers.type();
            attribute(
                    name,
                    Descriptions.of(type),
                    Descriptions.space(numbers.bits().size()),
                    fieldsOf(numbers));
            return;
        }
        List<String> texts = ((Attribute.Texts) value).values();
        Fields fixed = new Fields().text(String.join("", texts));
        boolean ascii = fixed.size() == String.join("", texts).length();
        if (texts.size() < 2 && fixed.size() < MOST_FIXED_TEXT && ascii) {
            // This is netCDF's type char, which older programs read too. HDF5's own tools want the zero.
            fixed.octets(0);
            attribute(name, Descriptions.fixedText(fixed.size()), Descriptions.space(), fixed);
        } else {
            attribute(name, Descriptions.text(), Descriptions.space(texts.size()), heap.addAll(texts));
        }
    }

    void attribute(String name, Fields type, Fields space, Fields data) {
        Fields spelled = new Fields().text(name).octets(0);
        Fields message = new Fields()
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

    static Fields fieldsOf(Attribute.Values numbers) {
        Fields fields = new Fields();
        for (long bits : numbers.bits()) {
            long stored = numbers.type() == Atom.FLOAT
                    ? Float.floatToRawIntBits((float) Double.longBitsToDouble(bits))
                    : bits;
            fields.number(stored, numbers.type().bytes());
        }
        return fields;
    }

    Fields finish() {
        return new Fields()
                .text("OHDR")
                .octets(2, 2)
                .number(messages.size(), 4)
                .add(messages)
                .checksum();
    }

    private void add(MessageType type, Fields body) {
        messages.octets(type.code).number(body.size(), 2).octets(0).add(body);
    }
}
