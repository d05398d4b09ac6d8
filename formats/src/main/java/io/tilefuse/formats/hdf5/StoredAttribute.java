package io.tilefuse.formats.hdf5;

import io.jhdf.Utils;
import io.jhdf.object.message.DataSpace;
import io.tilefuse.formats.cf.Characters;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** An attribute with the bytes of its elements. */
record StoredAttribute(String name, Datatype type, ByteBuffer data) {
    private static final int SHARED_TYPE = 1;
    private static final int SHARED_SPACE = 2;

    static StoredAttribute read(CheckedStorage storage, ByteBuffer message) {
        ByteBuffer in = message.slice().order(ByteOrder.LITTLE_ENDIAN);
        int version = in.get(0);
        int flags = version == 1 ? 0 : in.get(1);
        if (version < 1 || version > 3) {
            throw CheckedStorage.damaged("an attribute has an unknown version");
        }
        if ((flags & SHARED_SPACE) != 0) {
            throw CheckedStorage.unsupported("a table of shared messages");
        }
        in.position(version == 3 ? 9 : 8);
        String name = Characters.text(part(in, in.getChar(2), version));
        ByteBuffer typeMessage = part(in, in.getChar(4), version);
        Datatype type = Datatype.read(
                (flags & SHARED_TYPE) == 0 ? typeMessage : Header.shared(storage, typeMessage, MessageType.DATATYPE));
        ByteBuffer space = part(in, in.getChar(6), version);
        boolean nothing = space.get(0) == 2 && space.get(3) == 2;
        long bytes = nothing
                ? 0
                : Arrays.stream(DataSpace.readDataSpace(space, storage.getSuperblock())
                                .getDimensionsAsLong())
                        .reduce(type.size(), Math::multiplyExact);
        return new StoredAttribute(name, type, in.slice(in.position(), Math.toIntExact(bytes)));
    }

    private static ByteBuffer part(ByteBuffer in, int length, int version) {
        return Utils.createSubBuffer(in, length + (version == 1 ? -length & 7 : 0));
    }
}
