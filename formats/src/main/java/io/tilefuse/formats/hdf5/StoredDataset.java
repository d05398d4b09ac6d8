package io.tilefuse.formats.hdf5;

import io.jhdf.object.message.DataLayoutMessage;
import io.jhdf.object.message.DataLayoutMessage.CompactDataLayoutMessage;
import io.jhdf.object.message.DataLayoutMessage.ContiguousDataLayoutMessage;
import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.formats.cells.ChunkedArray;
import io.tilefuse.model.array.TileCanvas;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.array.Tiles;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The elements of a dataset as an array. Those that were never written have its fill value. */
final class StoredDataset {
    private final Extent extent;
    private final int size;
    private final Optional<ByteBuffer> fill;

    /** Absent while the dataset has no elements. */
    private final Optional<DatasetBlocks> blocks;

    StoredDataset(CheckedStorage storage, Header header, Extent extent, Datatype type) {
        this.extent = extent;
        this.size = type.size();
        if (header.has(MessageType.EXTERNAL_FILES)) {
            throw CheckedStorage.unsupported("cells in other files");
        }
        this.fill = fillOf(header).map(value -> value.slice(value.position() + Integer.BYTES, size));
        this.blocks = Arrays.stream(extent.current()).anyMatch(length -> length == 0)
                ? Optional.empty()
                : Optional.of(blocksOf(storage, header));
    }

    private DatasetBlocks blocksOf(CheckedStorage storage, Header header) {
        Domain domain = ChunkedArray.domainOf(extent.current());
        DataLayoutMessage layout = DataLayoutMessage.createDataLayoutMessage(
                header.get(MessageType.LAYOUT), storage.getSuperblock(), new BitSet());
        if (layout instanceof CompactDataLayoutMessage compact) {
            return ContiguousBlocks.of(compact, domain, size);
        }
        return layout instanceof ContiguousDataLayoutMessage contiguous
                ? ContiguousBlocks.of(storage, contiguous, domain, size)
                : new ChunkedBlocks(storage, header, layout, extent, size);
    }

    /** The message, positioned at the value's size, if it has a value. */
    private static Optional<ByteBuffer> fillOf(Header header) {
        Optional<ByteBuffer> message = header.has(MessageType.FILL_VALUE)
                ? header.find(MessageType.FILL_VALUE)
                        .filter(body -> body.get(0) < 3 ? body.get(3) != 0 : (body.get(1) & 0x20) != 0)
                        .map(body -> body.position(body.get(0) < 3 ? 4 : 2))
                : header.find(MessageType.OLD_FILL_VALUE);
        return message.filter(body -> body.getInt(body.position()) > 0);
    }

    /** The fill value as one cell, if the dataset has one. */
    Optional<Tile> fill(ElementLayout element) {
        return fill.map(value -> element.read(value.duplicate().order(value.order()), Domain.POINT));
    }

    /**
     * The cells.
     *
     * @param extents which may be greater than the dataset's own
     * @param otherFill the {@linkplain Atom bits} of unwritten cells if the dataset has no fill value
     */
    TiledArray cells(ElementLayout element, long[] extents, long otherFill) {
        CellType type = element.cellType();
        long[] fills = fill(element)
                .map(cell -> cell.channels().stream()
                        .mapToLong(channel -> channel.get(0))
                        .toArray())
                .orElseGet(() ->
                        type.channels().stream().mapToLong(atom -> otherFill).toArray());
        long[] unit = blocks.map(DatasetBlocks::extents)
                .orElseGet(() -> Grid.slabs(ChunkedArray.domainOf(extents), 1 << 16)
                        .unit()
                        .extents());
        return new ChunkedArray(
                type, extents, unit, (index, box) -> CheckedStorage.guarded(() -> read(element, fills, index, box)));
    }

    private Tile read(ElementLayout element, long[] fills, long[] index, Domain box) {
        Optional<Domain> inside = blocks.flatMap(any -> box.intersection(Domain.ofExtents(extent.current())));
        Optional<Tile> written = inside.flatMap(part ->
                blocks.orElseThrow().read(index, part, block -> Tiles.crop(element.read(block), block.box(), part)));
        if (written.isPresent() && inside.equals(Optional.of(box))) {
            return written.get();
        }
        List<Atom> types = element.cellType().channels();
        TileCanvas canvas = new TileCanvas(
                box,
                new Tile(
                        box,
                        IntStream.range(0, types.size())
                                .mapToObj(n -> Channel.filled(types.get(n), (int) box.cells(), fills[n]))
                                .toList()));
        written.ifPresent(tile -> canvas.paste(tile, inside.orElseThrow()));
        return canvas.tile();
    }

    /** The elements' own bytes, along one more axis. Those that were never written are zero. */
    TiledArray bytes(long[] extents) {
        long[] unit = blocks.map(DatasetBlocks::extents).orElse(extents);
        return new ChunkedArray(Atom.CHAR, withSize(extents), withSize(unit), (index, box) -> {
            TileCanvas bytes = new TileCanvas(box, List.of(Atom.CHAR), true);
            Domain elements =
                    box.select(IntStream.range(0, extents.length).boxed().toList());
            return blocks.flatMap(any -> elements.intersection(Domain.ofExtents(extent.current())))
                    .flatMap(part -> blocks.orElseThrow().read(Arrays.copyOf(index, extents.length), part, block -> {
                        Domain from = Domain.ofExtents(withSize(block.box().extents()))
                                .movedTo(box.origin());
                        return bytes.paste(ElementLayout.BYTE.read(block.elements(), from), from);
                    }))
                    .orElse(bytes)
                    .tile();
        });
    }

    private long[] withSize(long[] extents) {
        return LongStream.concat(Arrays.stream(extents), LongStream.of(size)).toArray();
    }
}
