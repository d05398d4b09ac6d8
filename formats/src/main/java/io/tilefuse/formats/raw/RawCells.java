package io.tilefuse.formats.raw;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.CellType;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Tile;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigInteger;
import java.util.Arrays;

/** Cells with no header: little-endian, last axis fastest, bands interleaved. */
public final class RawCells {
    private RawCells() {}

    /** The array that the bytes hold. Its tiles are windows of the region asked for, read when they are loaded. */
    public static TiledArray over(Bytes bytes, CellType type, Domain domain) {
        int cellBytes = type.bytes();
        if (bytes.size() % cellBytes != 0 || bytes.size() / cellBytes != domain.cells()) {
            BigInteger needed = Arrays.stream(domain.extents())
                    .mapToObj(BigInteger::valueOf)
                    .reduce(BigInteger.valueOf(cellBytes), BigInteger::multiply);
            throw ErrorCode.BAD_UPLOAD
                    .error("%s cells over %s take %d bytes, but the file has %d", type, domain, needed, bytes.size())
                    .advise("Check the domain, whose bounds are inclusive, and the type. Raw cells have no header.");
        }
        return new RawArray(bytes, type, domain);
    }

    /** The bytes of a tile that is small. */
    public static byte[] bytes(Tile tile) {
        byte[] bytes = new byte[tile.cells() * cellBytes(tile)];
        Interleaving.pack(tile.channels(), 0, tile.cells(), bytes, 0);
        return bytes;
    }

    private static int cellBytes(Tile tile) {
        return tile.channels().stream()
                .mapToInt(channel -> channel.type().bytes())
                .sum();
    }

    public static void write(Tile tile, OutputStream out) throws IOException {
        int cells = tile.cells();
        int cellBytes = cellBytes(tile);
        int batch = Math.min(cells, Interleaving.batchCells(cellBytes));
        byte[] buffer = new byte[batch * cellBytes];
        for (int done = 0; done < cells; ) {
            int count = Math.min(batch, cells - done);
            Interleaving.pack(tile.channels(), done, count, buffer, 0);
            out.write(buffer, 0, count * cellBytes);
            done += count;
        }
    }
}
