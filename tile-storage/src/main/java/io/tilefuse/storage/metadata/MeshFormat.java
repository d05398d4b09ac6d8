package io.tilefuse.storage.metadata;

import com.github.luben.zstd.Zstd;
import io.tilefuse.api.type.Atom;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.mesh.Degrees;
import io.tilefuse.model.mesh.Mesh;
import io.tilefuse.model.mesh.MeshOutline;
import io.tilefuse.model.mesh.MeshPart;
import io.tilefuse.model.mesh.MeshSource;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Shuffle;
import io.tilefuse.storage.record.RecordReader;
import io.tilefuse.storage.record.RecordWriter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;
import java.util.function.Function;

/**
 * A mesh as stored bytes: a few facts that go with the rest of the metadata, and a section for each of its parts. A section
 * is a list of compressed blocks, of the differences between the bits of neighbouring cells' numbers.
 */
@SuppressWarnings("ByteBufferBackingArray") // Each buffer wraps a whole array.
final class MeshFormat {
    private static final int BLOCK = 1 << 16;
    private static final int LEVEL = 1;

    private MeshFormat() {}

    static void writeHead(RecordWriter out, Mesh mesh) {
        MeshOutline outline = mesh.outline();
        out.number(outline.rows()).number(outline.columns()).flag(outline.hasCorners());
        out.text(outline.longitude())
                .text(outline.latitude())
                .text(mesh.fingerprint())
                .text(mesh.digest());
    }

    /** The sections are asked for only when the mesh's numbers are. */
    static Mesh read(RecordReader head, Function<MeshPart, byte[]> sections) {
        MeshOutline outline = new MeshOutline(head.count(), head.count(), head.flag(), head.text(), head.text());
        return new Mesh(outline, new StoredMesh(outline, Optional.of(head.text()), Optional.of(head.text()), sections));
    }

    private record StoredMesh(
            MeshOutline outline,
            Optional<String> fingerprint,
            Optional<String> digest,
            Function<MeshPart, byte[]> sections)
            implements MeshSource {
        @Override
        public Degrees read(MeshPart part) {
            RecordReader in = RecordReader.open(sections.apply(part), () -> "the grid of an array");
            Channel all = Degrees.missing(Atom.valueOf(in.text()), outline.cells() * part.perCell())
                    .channel();
            int width = all.type().bytes();
            for (int first = 0; first < all.length(); first += BLOCK) {
                StopSignal.check();
                int bytes = Math.min(BLOCK, all.length() - first) * width;
                ByteBuffer block =
                        littleEndian(Shuffle.join(Zstd.decompress(in.bytes(), bytes), bytes, width, new byte[bytes]));
                for (int at = part.perCell() * width; at < bytes; at += width) {
                    add(block, at, at - part.perCell() * width, width, 1);
                }
                all.readFrom(block, first, bytes / width);
            }
            return new Degrees(all);
        }
    }

    static byte[] write(Mesh mesh, MeshPart part) {
        Channel all = mesh.read(part).channel();
        RecordWriter out = new RecordWriter().text(all.type().name());
        int width = all.type().bytes();
        for (int first = 0; first < all.length(); first += BLOCK) {
            StopSignal.check();
            int bytes = Math.min(BLOCK, all.length() - first) * width;
            ByteBuffer block = littleEndian(new byte[bytes]);
            all.writeTo(block, first, bytes / width);
            for (int at = bytes - width; at >= part.perCell() * width; at -= width) {
                add(block, at, at - part.perCell() * width, width, -1);
            }
            out.bytes(Zstd.compress(Shuffle.split(block.array(), bytes, width, new byte[bytes]), LEVEL));
        }
        return out.seal();
    }

    private static ByteBuffer littleEndian(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Adds the bits of one number to those of another, or takes them away. Overflows cancel. */
    private static void add(ByteBuffer block, int to, int from, int width, int sign) {
        if (width == Float.BYTES) {
            block.putInt(to, block.getInt(to) + sign * block.getInt(from));
        } else {
            block.putLong(to, block.getLong(to) + sign * block.getLong(from));
        }
    }
}
