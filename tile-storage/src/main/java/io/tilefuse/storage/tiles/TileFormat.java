package io.tilefuse.storage.tiles;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.ChannelPool;
import io.tilefuse.model.tile.Layout;
import io.tilefuse.model.tile.Tile;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * A tile as bytes: a version byte, a header block, and then for each channel the blocks of its mask, if it has one of
 * its own, and of its values. The header has the tile's id, its shape and the width of each channel, so that a BLOB in
 * the wrong row is found out as surely as a flipped bit.
 */
public final class TileFormat {
    private static final byte VERSION = 1;

    private static final byte NO_MASK = 0;
    private static final byte OWN_MASK = 1;
    private static final byte PREVIOUS_MASK = 2;

    private TileFormat() {}

    public static void writeTo(OutputStream out, long id, Tile tile, Layout.Compression compression)
            throws IOException {
        write(id, tile, compression).stream().transferTo(out);
    }

    static BlockWriter write(long id, Tile tile, Layout.Compression compression) {
        byte[] masks = maskKinds(tile);
        BlockWriter out = new BlockWriter(VERSION, compression);
        out.write(bytes(header(
                id, tile.shape(), tile.channels().stream().map(Channel::type).toList(), masks)));
        for (int n = 0; n < masks.length; n++) {
            byte[] present = tile.channel(n).present();
            if (present != null && masks[n] == OWN_MASK) {
                out.write(bytes(present));
            }
            out.write(tile.channel(n));
        }
        return out;
    }

    /** Reads the tile that the index describes. Memory is taken on the index's word, never on the BLOB's. */
    public static Tile read(InputStream bytes, long id, Domain box, List<Atom> types) throws IOException {
        return read(bytes, id, box, types, new ChannelPool(), channel -> true);
    }

    /** The same into a pool's arrays. The values of channels that are not wanted are neither checked nor decoded. */
    static Tile read(InputStream bytes, long id, Domain box, List<Atom> types, ChannelPool pool, IntPredicate wanted)
            throws IOException {
        int version = bytes.read();
        if (version < 0) {
            throw new EOFException("it ends too soon");
        }
        if (version != VERSION) {
            throw new IOException("its format version is " + version + ", not " + VERSION);
        }
        BlockReader in = new BlockReader(bytes);
        byte[] header = new byte[headerBytes(box, types)];
        in.read(bytes(header));
        byte[] masks = Arrays.copyOfRange(header, header.length - types.size(), header.length);
        if (!Arrays.equals(header, header(id, box, types, masks))) {
            throw new IOException("it holds the cells of another tile");
        }
        int cells = (int) box.cells();
        List<Channel> channels = new ArrayList<>();
        byte[] present = null;
        for (int n = 0; n < masks.length; n++) {
            if (masks[n] == OWN_MASK) {
                present = (byte[]) pool.take(Atom.CHAR, cells).values();
                in.read(bytes(present));
            }
            Channel values = pool.take(types.get(n), cells);
            if (wanted.test(n)) {
                in.read(values);
            } else {
                in.skip(values);
            }
            channels.add(new Channel(values.type(), values.values(), masks[n] == NO_MASK ? null : present));
        }
        return new Tile(box, channels);
    }

    private static byte[] maskKinds(Tile tile) {
        byte[] kinds = new byte[tile.channels().size()];
        byte[] previous = null;
        for (int n = 0; n < kinds.length; n++) {
            byte[] present = tile.channel(n).present();
            if (present == null) {
                kinds[n] = NO_MASK;
            } else {
                kinds[n] = Arrays.equals(present, previous) ? PREVIOUS_MASK : OWN_MASK;
                previous = present;
            }
        }
        return kinds;
    }

    private static byte[] header(long id, Domain box, List<Atom> types, byte[] masks) {
        ByteBuffer header = ByteBuffer.allocate(headerBytes(box, types))
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(id);
        for (int axis = 0; axis < box.dimension(); axis++) {
            header.putInt((int) box.extent(axis));
        }
        types.forEach(type -> header.put((byte) type.bytes()));
        return header.put(masks).array();
    }

    private static int headerBytes(Domain box, List<Atom> types) {
        return Long.BYTES + Integer.BYTES * box.dimension() + 2 * types.size();
    }

    private static Channel bytes(byte[] bytes) {
        return new Channel(Atom.CHAR, bytes, null);
    }
}
