package io.tilefuse.formats.jpeg2000;

import io.tilefuse.formats.cells.ChunkedArray;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.model.StopSignal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Where the parts of each tile lie in a codestream. Each part says how long it is, so finding them reads little. */
final class TileParts {
    private static final int HEAD_BYTES = 12;

    /**
     * All that there is of one tile.
     *
     * @param headers the segments of its own, and then those of the main one
     */
    @SuppressWarnings("ArrayRecordComponent")
    record CodedTile(SampleBox box, List<List<Marker>> headers, byte[] packets) {}

    private final Canvas canvas;
    private final List<Marker> header;
    private final Map<Integer, List<Bytes>> parts = new HashMap<>();

    /** @param header the main one, without the sizes */
    TileParts(Bytes stream, long first, Canvas canvas, List<Marker> header) {
        this.canvas = canvas;
        this.header = header;
        long at = first;
        while (at < stream.size() && Jpeg2000Errors.read(stream, at, 2).getChar() != Marker.END) {
            StopSignal.check();
            ByteBuffer head = Jpeg2000Errors.read(stream, at, HEAD_BYTES);
            // The last part need not say how long it is.
            long length = head.getInt(6) == 0 ? stream.size() - 2 - at : Integer.toUnsignedLong(head.getInt(6));
            List<Bytes> own = parts.computeIfAbsent((int) head.getChar(4), tile -> new ArrayList<>());
            if (head.getChar(0) != Marker.TILE_PART
                    || head.getChar(4) >= canvas.tiles()
                    || (head.get(10) & 0xff) != own.size()
                    || length < HEAD_BYTES + 2
                    || length > stream.size() - at) {
                throw Jpeg2000Errors.damaged("a part of a tile is out of place or incomplete");
            }
            own.add(stream.slice(at + HEAD_BYTES, length - HEAD_BYTES));
            at += length;
        }
        if (at == stream.size() || parts.size() < canvas.tiles()) {
            throw Jpeg2000Errors.damaged("it ends before all of its " + canvas.tiles() + " tiles are complete");
        }
    }

    CodedTile read(int tile) {
        List<Marker> own = new ArrayList<>();
        List<Bytes> data = new ArrayList<>();
        for (Bytes part : Objects.requireNonNull(parts.get(tile))) {
            part.expect(0, part.size());
            long start = Marker.readUntil(Marker.DATA, part, 0, own) + 2;
            data.add(part.slice(start, part.size() - start));
        }
        long length = data.stream().mapToLong(Bytes::size).sum();
        if (length > ChunkedArray.MOST_CHUNK_BYTES) {
            throw ChunkedArray.tooLarge(canvas.tile(tile).extents());
        }
        ByteBuffer packets = ByteBuffer.allocate((int) length);
        for (Bytes piece : data) {
            piece.read(0, packets.limit(packets.position() + (int) piece.size()));
        }
        return new CodedTile(SampleBox.of(canvas.tile(tile)), List.of(own, header), packets.array());
    }
}
