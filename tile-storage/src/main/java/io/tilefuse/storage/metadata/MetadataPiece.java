package io.tilefuse.storage.metadata;

import io.tilefuse.model.space.Domain;
import io.tilefuse.storage.entry.LeafFormat;
import io.tilefuse.storage.entry.TreeEntry;
import io.tilefuse.storage.record.RecordReader;
import io.tilefuse.storage.record.RecordWriter;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Some bytes of one section of stored metadata. The tree holds pieces along one axis, by section and then by number. */
@SuppressWarnings("ByteBufferBackingArray") // The buffer wraps a whole array, to compare it by content.
record MetadataPiece(int section, int number, ByteBuffer bytes) implements TreeEntry {
    static final int MOST_BYTES = 512;

    static final LeafFormat<MetadataPiece> FORMAT = new LeafFormat<>() {
        @Override
        public void write(RecordWriter out, MetadataPiece piece) {
            out.number(piece.section).number(piece.number).bytes(piece.bytes.array());
        }

        @Override
        public MetadataPiece read(RecordReader in) {
            return new MetadataPiece(in.count(), in.count(), ByteBuffer.wrap(in.bytes()));
        }
    };

    static List<MetadataPiece> cut(int section, byte[] whole, int size) {
        List<MetadataPiece> pieces = new ArrayList<>();
        for (int from = 0; from < whole.length; from += size) {
            byte[] part = Arrays.copyOfRange(whole, from, Math.min(whole.length, from + size));
            pieces.add(new MetadataPiece(section, from / size, ByteBuffer.wrap(part)));
        }
        return pieces;
    }

    /** The keys of some sections, from the first to before the last. */
    static Domain keysOf(int first, int end) {
        return Domain.of(new long[] {(long) first << Integer.SIZE}, new long[] {((long) end << Integer.SIZE) - 1});
    }

    static List<MetadataPiece> cut(List<byte[]> sections) {
        List<MetadataPiece> pieces = new ArrayList<>();
        for (int section = 0; section < sections.size(); section++) {
            pieces.addAll(cut(section, sections.get(section), MOST_BYTES));
        }
        return pieces;
    }

    /** The sections that these pieces, in order, were cut from. */
    static List<byte[]> join(List<MetadataPiece> pieces) {
        List<ByteArrayOutputStream> sections = new ArrayList<>();
        for (MetadataPiece piece : pieces) {
            if (piece.number == 0) {
                sections.add(new ByteArrayOutputStream());
            }
            sections.get(sections.size() - 1).writeBytes(piece.bytes.array());
        }
        return sections.stream().map(ByteArrayOutputStream::toByteArray).toList();
    }

    @Override
    public Domain box() {
        long[] key = {(long) section << Integer.SIZE | number};
        return Domain.of(key, key);
    }
}
