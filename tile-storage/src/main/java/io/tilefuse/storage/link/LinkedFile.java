package io.tilefuse.storage.link;

import io.tilefuse.model.space.Domain;
import io.tilefuse.storage.entry.LeafFormat;
import io.tilefuse.storage.entry.TreeEntry;
import io.tilefuse.storage.record.RecordReader;
import io.tilefuse.storage.record.RecordWriter;
import java.nio.ByteBuffer;

/**
 * A variable of a file, in the index of a linked array. Files may share a box, as the bands of a scene do.
 *
 * @param box holds all the cells that it fills
 * @param description a sealed record, which storage does not read
 */
@SuppressWarnings("ByteBufferBackingArray") // The buffer wraps a whole array, to compare it by content.
public record LinkedFile(Domain box, ByteBuffer description) implements TreeEntry {
    public static final LeafFormat<LinkedFile> FORMAT = new LeafFormat<>() {
        @Override
        public void write(RecordWriter out, LinkedFile file) {
            out.domain(file.box).bytes(file.description.array());
        }

        @Override
        public LinkedFile read(RecordReader in) {
            return new LinkedFile(in.domain(), ByteBuffer.wrap(in.bytes()));
        }
    };

    public static LinkedFile of(Domain box, RecordWriter description) {
        return new LinkedFile(box, ByteBuffer.wrap(description.seal()));
    }

    public RecordReader open() {
        return RecordReader.open(description.array(), () -> "the linked file at " + box);
    }
}
