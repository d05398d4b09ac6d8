package io.tilefuse.formats.hdf5;

import io.jhdf.object.message.DataLayoutMessage.CompactDataLayoutMessage;
import io.jhdf.object.message.DataLayoutMessage.ContiguousDataLayoutMessage;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.function.Function;

/** Elements that follow each other, in the file or in the dataset's header, cut into slabs. */
final class ContiguousBlocks implements DatasetBlocks {
    private static final int SLAB_BYTES = 4 << 20;

    private interface Source {
        Optional<ByteBuffer> read(long offset, int length);
    }

    private final Domain domain;
    private final int size;
    private final Source source;

    private ContiguousBlocks(Domain domain, int size, long storedBytes, Source source) {
        if (storedBytes >= 0 && (storedBytes % size != 0 || storedBytes / size != domain.cells())) {
            throw CheckedStorage.damaged("a dataset's size does not follow from its extents");
        }
        this.domain = domain;
        this.size = size;
        this.source = source;
    }

    static DatasetBlocks of(CompactDataLayoutMessage layout, Domain domain, int size) {
        ByteBuffer all = layout.getDataBuffer();
        return new ContiguousBlocks(
                domain, size, all.remaining(), (offset, length) -> Optional.of(all.slice((int) offset, length)));
    }

    static DatasetBlocks of(CheckedStorage storage, ContiguousDataLayoutMessage layout, Domain domain, int size) {
        if (layout.getAddress() == CheckedStorage.NOWHERE) {
            return new ContiguousBlocks(domain, size, layout.getSize(), (offset, length) -> Optional.empty());
        }
        storage.requireInside(layout.getAddress(), Math.multiplyExact(domain.cells(), size));
        return new ContiguousBlocks(
                domain,
                size,
                layout.getSize(),
                (offset, length) -> Optional.of(storage.data(layout.getAddress() + offset, length)));
    }

    @Override
    public long[] extents() {
        return Grid.slabs(domain, SLAB_BYTES / size).unit().extents();
    }

    @Override
    public <T> Optional<T> read(long[] index, Domain box, Function<Block, T> reader) {
        return source.read(domain.offsetOf(box.origin()) * size, (int) box.cells() * size)
                .map(elements -> reader.apply(new Block(elements, box, false)));
    }
}
