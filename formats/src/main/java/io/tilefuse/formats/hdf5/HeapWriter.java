package io.tilefuse.formats.hdf5;

import java.util.List;

/** Gathers texts and lists into global heaps, which follow each other from an address on. */
final class HeapWriter {
    private static final int HEADER_BYTES = 16;
    private static final int LEAST_BYTES = 4096;
    private static final int FULL_BYTES = 64 << 10;

    private final long address;
    private final FieldBuffer finished = new FieldBuffer();
    private FieldBuffer objects = new FieldBuffer();
    private int count;

    HeapWriter(long address) {
        this.address = address;
    }

    /** Gives the pointer to an item that has this many elements. */
    FieldBuffer add(FieldBuffer item, int elements) {
        if (objects.size() > FULL_BYTES) {
            endHeap();
        }
        objects.number(++count, 2).number(0, 6).wide(item.size()).add(item).number(0, -item.size() & 7);
        return new FieldBuffer()
                .number(elements, 4)
                .wide(address + finished.size())
                .number(count, 4);
    }

    /** Gives a pointer to each text. */
    FieldBuffer addAll(List<String> texts) {
        FieldBuffer pointers = new FieldBuffer();
        for (String text : texts) {
            FieldBuffer item = new FieldBuffer().text(text);
            pointers.add(add(item, item.size()));
        }
        return pointers;
    }

    FieldBuffer finish() {
        endHeap();
        return finished;
    }

    /** The free space at the end is an object too, whose size includes its header. */
    private void endHeap() {
        int free = Math.max(HEADER_BYTES, LEAST_BYTES - HEADER_BYTES - objects.size());
        finished.text("GCOL")
                .number(1, 4)
                .wide(HEADER_BYTES + objects.size() + free)
                .add(objects);
        finished.wide(0).wide(free).add(new byte[free - HEADER_BYTES]);
        objects = new FieldBuffer();
        count = 0;
    }
}
