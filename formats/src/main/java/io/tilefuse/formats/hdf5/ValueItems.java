package io.tilefuse.formats.hdf5;

import io.jhdf.GlobalHeap;
import io.jhdf.btree.BTreeV2;
import io.jhdf.btree.record.AttributeNameForIndexedAttributesRecord;
import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.cf.Characters;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.space.Domain;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Reads attributes, and the texts and references that they and datasets keep in the file's global heaps. */
final class ValueItems {
    private static final int MOST_TEXT_BYTES = 64 << 20;

    private final CheckedStorage storage;
    private final Map<Long, GlobalHeap> heaps = new ConcurrentHashMap<>();

    ValueItems(CheckedStorage storage) {
        this.storage = storage;
    }

    /** An object's attributes, in the order of their creation. */
    List<StoredAttribute> attributes(Header object) {
        List<ByteBuffer> bodies = new ArrayList<>(object.all(MessageType.ATTRIBUTE));
        object.find(MessageType.ATTRIBUTE_INFO).ifPresent(info -> addDense(info, bodies));
        return bodies.stream().map(body -> StoredAttribute.read(storage, body)).toList();
    }

    private void addDense(ByteBuffer info, List<ByteBuffer> bodies) {
        boolean ordered = (info.get(1) & 1) != 0;
        long heapAddress = storage.address(info.position(ordered ? 4 : 2));
        if (heapAddress != CheckedStorage.NOWHERE) {
            ObjectHeap heap = new ObjectHeap(storage, heapAddress);
            new BTreeV2<AttributeNameForIndexedAttributesRecord>(storage, storage.address(info))
                    .getRecords().stream()
                            .sorted(Comparator.comparingLong(AttributeNameForIndexedAttributesRecord::getCreationOrder))
                            .forEach(record -> bodies.add(heap.object(record.getHeapId())));
        }
    }

    /** Empty unless it is texts or real numbers. */
    Optional<Attribute> value(StoredAttribute attribute) {
        Datatype type = attribute.type();
        ByteBuffer data = attribute.data();
        if (type.isText()) {
            return Optional.of(data.hasRemaining() ? new Attribute.Texts(texts(type, data)) : Attribute.of(""));
        }
        return type.element()
                .filter(element -> element.cellType() instanceof Atom && data.hasRemaining())
                .map(element -> Attribute.of(element.read(data, Domain.ofExtents(data.remaining() / element.size()))
                        .channel(0)));
    }

    List<String> texts(Datatype type, ByteBuffer items) {
        List<String> texts = new ArrayList<>();
        boolean blanks = type.kind() == Datatype.Kind.BLANK_PADDED_TEXT;
        long total = 0;
        for (ByteBuffer item : split(type, items)) {
            total += item.remaining();
            if (total > MOST_TEXT_BYTES) {
                throw ErrorCode.LIMIT_EXCEEDED.error("a list of texts may take %d MB", MOST_TEXT_BYTES >> 20);
            }
            texts.add(blanks ? Characters.text(item).stripTrailing() : Characters.text(item));
        }
        return texts;
    }

    /** For each list of references in the attribute, the address of the first object, if it has one. */
    List<Long> firstReferences(StoredAttribute attribute) {
        if (attribute.type().kind() != Datatype.Kind.HEAP_REFERENCES) {
            return List.of();
        }
        return split(attribute.type(), attribute.data()).stream()
                .map(item -> item.hasRemaining() ? storage.address(item) : CheckedStorage.NOWHERE)
                .toList();
    }

    private List<ByteBuffer> split(Datatype type, ByteBuffer items) {
        List<ByteBuffer> parts = new ArrayList<>();
        for (int at = items.position(); at < items.limit(); at += type.size()) {
            ByteBuffer item = items.slice(at, type.size()).order(ByteOrder.LITTLE_ENDIAN);
            parts.add(type.isInHeap() ? follow(item) : item);
        }
        return parts;
    }

    private ByteBuffer follow(ByteBuffer pointer) {
        if (pointer.getInt() == 0) {
            return ByteBuffer.allocate(0);
        }
        return heaps.computeIfAbsent(storage.address(pointer), address -> new GlobalHeap(storage, address))
                .getObjectData(pointer.getInt())
                .order(ByteOrder.LITTLE_ENDIAN);
    }
}
