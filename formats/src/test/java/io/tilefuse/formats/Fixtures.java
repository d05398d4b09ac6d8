package io.tilefuse.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.formats.contract.CellSource;
import io.tilefuse.formats.contract.Dataset;
import io.tilefuse.formats.contract.Encoder;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.formats.io.Spool;
import io.tilefuse.formats.io.Workspace;
import io.tilefuse.formats.raw.RawCells;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.array.Tiles;
import io.tilefuse.model.array.TransposedArray;
import io.tilefuse.model.exchange.ArrayOutline;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import io.tilefuse.model.type.NullSet;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Arrays, sources and a workspace for the tests of every format. */
public final class Fixtures {
    private Fixtures() {}

    /** Keeps spools in memory and finds files in a map. A basetype is one atom's name, or several for a struct. */
    public record MemoryWorkspace(Map<String, byte[]> files) implements Workspace {
        @Override
        public Spool spool() {
            return new Spool(Long.MAX_VALUE);
        }

        @Override
        public Bytes file(String path) {
            return Bytes.of(files.get(path));
        }

        @Override
        public CellType cellType(String basetype) {
            List<Atom> atoms = Stream.of(basetype.toUpperCase(Locale.ROOT).split(" "))
                    .map(Atom::valueOf)
                    .toList();
            return atoms.size() == 1 ? atoms.get(0) : StructType.numbered(atoms);
        }
    }

    public static TransposedArray decode(byte[] file, String format, String parameters) {
        TransposedArray decoded = Formats.decode(Bytes.of(file), format, parameters, new MemoryWorkspace(Map.of()));
        // Damage shows only when the cells are read.
        decoded.stored().tiles(decoded.stored().domain()).forEach(TileRef::load);
        return decoded;
    }

    /** Options as a query spells them, from JSON with single quotes. */
    public static String options(String json) {
        return json.replace("'", "\\\"");
    }

    /** Cells from the values of their channels, interleaved. */
    public static TiledArray array(CellType type, String domain, double... values) {
        Domain box = domain.isEmpty() ? Domain.POINT : Domain.parse(domain);
        Tile tile = Tile.allocate(type.channels(), box);
        int channels = type.channels().size();
        for (int n = 0; n < values.length; n++) {
            Channel channel = tile.channel(n % channels);
            channel.set(n / channels, channel.type().fromDouble(values[n]));
        }
        return RawCells.over(Bytes.of(raw(List.of(tile))), type, box);
    }

    public static byte[] randomBytes(long seed, int length) {
        byte[] bytes = new byte[length];
        new Random(seed).nextBytes(bytes);
        return bytes;
    }

    /** The cells in runs of at most this length. */
    public static CellSource runs(TiledArray array, int length) {
        Iterator<Domain> boxes =
                Grid.slabs(array.domain(), length).cut(array.domain()).iterator();
        return () -> boxes.hasNext() ? Tiles.gather(array, boxes.next()) : null;
    }

    /** Encodes cells that are already in the order that the encoder wants. */
    public static byte[] encode(Encoder encoder, TiledArray array, int runLength) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try {
            encoder.write(array.domain(), runs(array, runLength), out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toByteArray();
    }

    public static String text(String format, String parameters, TiledArray array) {
        Encoder encoder =
                Formats.encoder(format, parameters, ArrayOutline.plain(array.cellType(), array.domain(), NullSet.NONE));
        return new String(encode(encoder, array, 2), StandardCharsets.UTF_8);
    }

    /** The numbers in one channel, with a dash for each hole. */
    public static String withHoles(Dataset dataset, int channel) {
        Channel cells = Tiles.gather(dataset.cells(), dataset.cells().domain()).channel(channel);
        return IntStream.range(0, cells.length())
                .mapToObj(n -> cells.has(n) ? Double.toString(cells.type().toDouble(cells.get(n))) : "-")
                .collect(Collectors.joining(" "));
    }

    public static String csv(TransposedArray decoded) {
        return text("csv", "", decoded.stored());
    }

    public static byte[] raw(TiledArray array, Domain region) {
        return raw(array.tiles(region).stream().map(TileRef::load).toList());
    }

    public static byte[] raw(TransposedArray decoded) {
        return RawCells.bytes(Tiles.gather(decoded.stored(), decoded.stored().domain()));
    }

    private static byte[] raw(List<Tile> tiles) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try {
            for (Tile tile : tiles) {
                RawCells.write(tile, out);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toByteArray();
    }

    public static void assertRefused(Runnable action, ErrorCode code, String... phrases) {
        assertThatThrownBy(action::run)
                .isInstanceOfSatisfying(
                        RasqlException.class,
                        error -> assertThat(error.number())
                                .as(error.getMessage())
                                .isEqualTo(code.number()))
                .hasMessageContainingAll(phrases);
    }
}
