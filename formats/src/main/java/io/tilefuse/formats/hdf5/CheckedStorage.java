package io.tilefuse.formats.hdf5;

import io.jhdf.Constants;
import io.jhdf.Superblock;
import io.jhdf.SymbolTableEntry;
import io.jhdf.Utils;
import io.jhdf.checksum.ChecksumUtils;
import io.jhdf.exceptions.HdfChecksumMismatchException;
import io.jhdf.exceptions.HdfException;
import io.jhdf.exceptions.InMemoryHdfException;
import io.jhdf.exceptions.UnsupportedHdfException;
import io.jhdf.storage.HdfBackingStorage;
import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.model.StopSignal;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/** The bytes of an HDF5 file as jhdf wants them. Each read is checked against the file before memory is taken for it. */
final class CheckedStorage implements HdfBackingStorage {
    static final long NOWHERE = Constants.UNDEFINED_ADDRESS;

    private static final byte[] SIGNATURE = {(byte) 0x89, 'H', 'D', 'F', '\r', '\n', 0x1a, '\n'};
    private static final int MOST_SUPERBLOCK_BYTES = 256;
    private static final int MOST_STRUCTURE_BYTES = 32 << 20;

    private final Bytes bytes;
    private final long base;
    private final Superblock superblock;

    /** A sound file's structures are each read about once. Those that point at each other use this up. */
    private final AtomicLong allowance;

    CheckedStorage(Bytes bytes) {
        this.bytes = bytes;
        this.allowance = new AtomicLong(4 * bytes.size() + (1 << 20));
        this.base = LongStream.iterate(0, at -> at + SIGNATURE.length <= bytes.size(), at -> Math.max(512, 2 * at))
                .filter(at -> Arrays.equals(absolute(at, SIGNATURE.length).array(), SIGNATURE))
                .findFirst()
                .orElseThrow(() -> damaged("it has no signature"));
        this.superblock =
                Superblock.readSuperblock(absolute(base, (int) Math.min(MOST_SUPERBLOCK_BYTES, bytes.size() - base)));
        long length = base + superblock.getEndOfFileAddress() - superblock.getBaseAddressByte();
        if (length > bytes.size()) {
            throw ErrorCode.CONVERSION_FAILED.error(
                    "the HDF5 file is cut off: it has %d of its %d bytes", bytes.size(), length);
        }
    }

    static byte[] signature() {
        return SIGNATURE.clone();
    }

    static RasqlException damaged(String cause) {
        return ErrorCode.CONVERSION_FAILED.error("the HDF5 file is damaged: %s", cause);
    }

    static RasqlException unsupported(String what) {
        return ErrorCode.NOT_SUPPORTED.error("HDF5 files with %s are not supported", what);
    }

    /** Runs jhdf, which meets a bad file with whatever exception comes first, and gives one clear error instead. */
    static <T> T guarded(Supplier<T> parser) {
        try {
            return parser.get();
        } catch (StackOverflowError e) {
            throw damaged("its structures point at each other");
        } catch (RuntimeException e) {
            Throwable cause = e;
            while (cause.getCause() != null && !(cause instanceof UncheckedIOException)) {
                cause = cause.getCause();
            }
            if (cause instanceof RasqlException || cause instanceof UncheckedIOException) {
                throw (RuntimeException) cause;
            }
            if (cause instanceof UnsupportedHdfException) {
                throw ErrorCode.NOT_SUPPORTED.error(
                        "this HDF5 file cannot be read: %s", String.valueOf(cause.getMessage()));
            }
            if (cause instanceof HdfChecksumMismatchException) {
                throw damaged("a checksum is wrong");
            }
            throw damaged(cause instanceof HdfException ? "" + cause.getMessage() : "a field has an impossible value");
        }
    }

    long rootAddress() {
        return superblock instanceof Superblock.SuperblockV0V1 old
                ? new SymbolTableEntry(this, old.getRootGroupSymbolTableAddress()).getObjectHeaderAddress()
                : ((Superblock.SuperblockV2V3) superblock).getRootGroupObjectHeaderAddress();
    }

    void requireInside(long address, long length) {
        if (address < 0 || length < 0 || length > bytes.size() - base - address) {
            throw damaged("something lies beyond its end");
        }
    }

    /** As {@link Bytes#expect}. */
    void expect(long address, long length) {
        bytes.expect(base + address, length);
    }

    /** Cells, which may be read any number of times. */
    ByteBuffer data(long address, int length) {
        requireInside(address, length);
        return absolute(base + address, length);
    }

    /** The same into the rest of a buffer, which must have been found to lie {@linkplain #requireInside inside}. */
    void read(long address, ByteBuffer into) {
        bytes.read(base + address, into);
    }

    /** A structure that starts with a signature and ends with a checksum, positioned after the signature. */
    ByteBuffer checked(long address, long length, String signature) {
        ByteBuffer block = map(address, length);
        if (!block.slice(0, signature.length()).equals(StandardCharsets.US_ASCII.encode(signature))) {
            throw damaged("the structure " + signature + " is not where it should be");
        }
        ChecksumUtils.validateChecksum(block);
        return block.position(signature.length()).limit(block.limit() - Integer.BYTES);
    }

    long address(ByteBuffer from) {
        long address = Utils.readBytesAsUnsignedLong(from, getSizeOfOffsets());
        return address == -1L >>> (Long.SIZE - Byte.SIZE * getSizeOfOffsets()) ? NOWHERE : address;
    }

    long length(ByteBuffer from) {
        return Utils.readBytesAsUnsignedLong(from, getSizeOfLengths());
    }

    private ByteBuffer absolute(long position, int length) {
        ByteBuffer buffer = ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.read(position, buffer);
        return buffer.flip();
    }

    @Override
    public ByteBuffer map(long address, long length) {
        StopSignal.check();
        requireInside(address, length);
        if (length > MOST_STRUCTURE_BYTES) {
            throw damaged("a structure claims more than " + (MOST_STRUCTURE_BYTES >> 20) + " MB");
        }
        if (allowance.addAndGet(-length - 1) < 0) {
            throw damaged("its structures point at each other");
        }
        return data(address, (int) length);
    }

    @Override
    public ByteBuffer readBufferFromAddress(long address, int length) {
        return map(address, length);
    }

    @Override
    public ByteBuffer mapNoOffset(long position, long length) {
        return map(position - base, length);
    }

    @Override
    public long getUserBlockSize() {
        return base;
    }

    @Override
    public Superblock getSuperblock() {
        return superblock;
    }

    @Override
    public FileChannel getFileChannel() {
        throw new InMemoryHdfException();
    }

    @Override
    public int getSizeOfOffsets() {
        return superblock.getSizeOfOffsets();
    }

    @Override
    public int getSizeOfLengths() {
        return superblock.getSizeOfLengths();
    }

    @Override
    public void close() {}

    @Override
    public long size() {
        return bytes.size();
    }

    @Override
    public boolean inMemory() {
        return true;
    }
}
