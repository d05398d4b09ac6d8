package io.tilefuse.storage.h2;

import io.tilefuse.api.StorageException;
import io.tilefuse.storage.record.RecordReader;
import io.tilefuse.storage.record.RecordWriter;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The durable record of the latest {@link Checkpoint}. Writing it is what commits.
 *
 * <p>It has two slots in different blocks. A new checkpoint goes to the slot that the last one does not rest on, so a
 * write that is torn spoils nothing. Once synced it is copied to the other, so damage to one slot loses nothing either.
 */
final class CheckpointFile implements Closeable {
    private static final int SLOT_BYTES = 4096;

    private final FileChannel file;
    private @Nullable Checkpoint last;
    private long sequence;
    private int syncedSlot;
    private boolean inDoubt;

    CheckpointFile(FileChannel file) throws IOException {
        this.file = file;
        for (int slot = 0; slot < 2; slot++) {
            read(slot);
        }
    }

    private void read(int slot) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(SLOT_BYTES);
        int count = 0;
        while (count >= 0 && bytes.hasRemaining()) {
            count = file.read(bytes, (long) slot * SLOT_BYTES + bytes.position());
        }
        RecordReader in;
        try {
            in = RecordReader.open(Arrays.copyOfRange(bytes.array(), 1, 1 + (bytes.get(0) & 0xff)), () -> "a slot");
        } catch (StorageException torn) {
            return;
        }
        long number = in.number();
        boolean original = in.flag();
        if (number > sequence || (number == sequence && original)) {
            sequence = number;
            syncedSlot = slot;
            last = new Checkpoint(in.count(), in.number(), in.number(), in.number());
        }
    }

    /** The latest that was found in the file, or whose recording has succeeded. */
    synchronized Optional<Checkpoint> last() {
        return Optional.ofNullable(last);
    }

    /** Makes sure that no checkpoint whose recording failed can turn up after a crash. */
    synchronized void confirm() throws IOException {
        if (inDoubt && last != null) {
            record(last);
        }
    }

    /** If this fails, the file has the new checkpoint or the last one. Nobody knows which until a later call succeeds. */
    synchronized void record(Checkpoint next) throws IOException {
        inDoubt |= !next.equals(last);
        sequence++;
        write(1 - syncedSlot, next, true);
        file.force(false);
        syncedSlot = 1 - syncedSlot;
        last = next;
        inDoubt = false;
        try {
            write(1 - syncedSlot, next, false);
        } catch (IOException spare) {
            System.getLogger(CheckpointFile.class.getName()).log(System.Logger.Level.DEBUG, "made no copy", spare);
        }
    }

    private void write(int slot, Checkpoint checkpoint, boolean original) throws IOException {
        byte[] sealed = new RecordWriter()
                .number(sequence)
                .flag(original)
                .number(checkpoint.chunk())
                .number(checkpoint.block())
                .number(checkpoint.version())
                .number(checkpoint.time())
                .seal();
        ByteBuffer bytes =
                ByteBuffer.allocate(SLOT_BYTES).put(0, (byte) sealed.length).put(1, sealed);
        while (bytes.hasRemaining()) {
            file.write(bytes, (long) slot * SLOT_BYTES + bytes.position());
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
