package io.tilefuse.formats.hdf5;

import io.jhdf.Utils;
import io.jhdf.object.message.SharedMessage;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** The messages of one object, left unparsed, so that one which is not understood spoils nothing else. */
final class Header {
    private static final int SHARED = 0x02;

    // The flags of version 2.
    private static final int HAS_ORDER = 0x04;
    private static final int HAS_THRESHOLDS = 0x10;
    private static final int HAS_TIMES = 0x20;

    private record Message(int type, int flags, ByteBuffer body) {}

    private final CheckedStorage storage;
    private final List<Message> messages = new ArrayList<>();

    Header(CheckedStorage storage, long address) {
        this.storage = storage;
        ByteBuffer start = storage.map(address, 16);
        boolean old = start.get(0) == 1;
        int flags = start.get(5);
        Deque<ByteBuffer> blocks = new ArrayDeque<>();
        blocks.add(old ? storage.map(address + 16, start.getInt(8)) : firstBlock(address, flags));
        Set<Long> continuations = new HashSet<>();
        int prefix = old ? 8 : (flags & HAS_ORDER) == 0 ? 4 : 6;
        while (!blocks.isEmpty()) {
            for (ByteBuffer block = blocks.remove(); block.remaining() >= prefix; ) {
                int body = block.position() + prefix;
                int type = Utils.readBytesAsUnsignedInt(block, old ? 2 : 1);
                int size = Short.toUnsignedInt(block.getShort());
                Message message = new Message(type, block.get(), Utils.createSubBuffer(block.position(body), size));
                messages.add(message);
                if (type == MessageType.CONTINUATION.code) {
                    long next = storage.address(message.body);
                    long length = storage.length(message.body);
                    if (!continuations.add(next)) {
                        throw CheckedStorage.damaged("an object's header continues with itself");
                    }
                    blocks.add(old ? storage.map(next, length) : storage.checked(next, length, "OCHK"));
                }
            }
        }
    }

    private ByteBuffer firstBlock(long address, int flags) {
        int sizeAt = 6 + ((flags & HAS_TIMES) == 0 ? 0 : 16) + ((flags & HAS_THRESHOLDS) == 0 ? 0 : 4);
        int width = 1 << (flags & 3);
        long size = Utils.readBytesAsUnsignedLong(storage.map(address + sizeAt, width), width);
        return storage.checked(address, sizeAt + width + size + Integer.BYTES, "OHDR")
                .position(sizeAt + width);
    }

    boolean has(MessageType type) {
        return messages.stream().anyMatch(message -> message.type == type.code);
    }

    Optional<ByteBuffer> find(MessageType type) {
        return all(type).stream().findFirst();
    }

    ByteBuffer get(MessageType type) {
        return find(type)
                .orElseThrow(() ->
                        CheckedStorage.damaged("a dataset has no " + type.name().toLowerCase(Locale.ROOT)));
    }

    /** A shared message, such as a named type, is fetched from the object that owns it. */
    List<ByteBuffer> all(MessageType type) {
        List<ByteBuffer> bodies = new ArrayList<>();
        for (Message message : messages) {
            if (message.type == type.code) {
                ByteBuffer body = message.body.slice().order(ByteOrder.LITTLE_ENDIAN);
                bodies.add((message.flags & SHARED) == 0 ? body : shared(storage, body, type));
            }
        }
        return bodies;
    }

    static ByteBuffer shared(CheckedStorage storage, ByteBuffer pointer, MessageType type) {
        return new Header(storage, new SharedMessage(pointer, storage.getSuperblock()).getObjectHeaderAddress())
                .get(type);
    }
}
