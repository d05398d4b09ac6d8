package io.tilefuse.formats.jpeg2000;

import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.formats.cells.ChunkedArray;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The samples of a JPEG 2000 picture. Opening it reads its main header, and each tile is decoded when it is wanted. */
public final class Codestream {
    private final Bytes bytes;
    private final Canvas canvas;
    private final List<Marker> header = new ArrayList<>();
    private final long firstPart;
    private @Nullable TileParts parts;

    private Codestream(Bytes bytes) {
        this.bytes = bytes;
        if (Jpeg2000Errors.read(bytes, 0, 4).getInt() != (Marker.START << Character.SIZE | Marker.SIZE)) {
            throw Jpeg2000Errors.damaged("its codestream has no start");
        }
        firstPart = Marker.readUntil(Marker.TILE_PART, bytes, 2, header);
        canvas = Canvas.of(header.remove(0));
        if (IntStream.range(0, 2)
                .anyMatch(n -> canvas.tilesAlong(n) > 1
                        && canvas.picture().lo(n) != canvas.firstTile().lo(n))) {
            throw Jpeg2000Errors.unsupported("tiles that begin outside the picture");
        }
    }

    public static Codestream of(Bytes bytes) {
        return new Codestream(bytes);
    }

    /** y, then x. */
    public Domain domain() {
        return domain(0);
    }

    /** That of the picture after it has been halved so often. */
    Domain domain(int halvings) {
        return halved(canvas.picture(), halvings);
    }

    public int bands() {
        return canvas.depths().size();
    }

    Atom sample() {
        return canvas.sample();
    }

    /** How often it can be halved at no cost, with all tiles staying alike. The coarse levels of a tile come apart from the fine ones. */
    int halvings() {
        int levels = IntStream.range(0, bands())
                .map(band -> new BandCoding(List.of(header), band, bands()).levels())
                .min()
                .orElseThrow();
        for (int axis = 0; axis < 2; axis++) {
            long extent = canvas.tilesAlong(axis) > 1 ? canvas.firstTile().extent(axis) : 0;
            levels = Math.min(
                    levels, Long.numberOfTrailingZeros(extent | canvas.picture().lo(axis)));
            levels = Math.min(
                    levels, 63 - Long.numberOfLeadingZeros(canvas.picture().extent(axis)));
        }
        return levels;
    }

    /** The samples, as cells of an integer type with as many bands. */
    public TiledArray cells(CellType type, int halvings) {
        Domain tile = halved(canvas.tile(0), halvings);
        // Decoding takes four bytes for each sample, whatever its type.
        if (tile.cells() > ChunkedArray.MOST_CHUNK_BYTES / Integer.BYTES / bands()) {
            throw ChunkedArray.tooLarge(tile.extents());
        }
        return new ChunkedArray(type, domain(halvings).extents(), tile.extents(), (index, box) -> {
            TileParts.CodedTile coded = parts().read((int) (index[0] * canvas.tilesAlong(1) + index[1]));
            return new Tile(
                    box,
                    TileDecoding.samples(coded, canvas, halvings).stream()
                            .map(band -> narrowed(band, type.channels().get(0)))
                            .toList());
        });
    }

    private synchronized TileParts parts() {
        if (parts == null) {
            parts = new TileParts(bytes, firstPart, canvas, header);
        }
        return parts;
    }

    private static Domain halved(Domain box, int halvings) {
        SampleBox rest = SampleBox.of(box).halved(halvings);
        return Domain.ofExtents(rest.height(), rest.width());
    }

    private static Channel narrowed(int[] samples, Atom type) {
        if (type.bytes() == Integer.BYTES) {
            return new Channel(type, samples, null);
        }
        Channel channel = Channel.allocate(type, samples.length);
        for (int n = 0; n < samples.length; n++) {
            channel.set(n, samples[n]);
        }
        return channel;
    }
}
