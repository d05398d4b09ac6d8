package io.tilefuse.ingest.cube;

import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.cells.RecentValues;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Tile;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** Decodes the chunks of a cube's files. */
final class ChunkDecoder {
    private record ChunkName(String content, Domain box) {}

    /** Serves the small queries that come one after another for the same place, as a map's do. */
    private static final RecentValues<ChunkName, Tile> RECENT = new RecentValues<>(Tile::bytes);

    private final List<Atom> types;
    private final OpenFiles files;

    /** Stands for the stamps that prove nothing, so that what is known of such files lasts only as long as the cube. */
    private final String occasion = Long.toHexString(ThreadLocalRandom.current().nextLong());

    ChunkDecoder(List<Atom> types, OpenFiles files) {
        this.types = types;
        this.files = files;
    }

    /** Names the cells of a file, wherever they are placed. */
    String contentOf(PlacedFile placed) {
        VariableLayout layout = placed.layout();
        return String.join(
                "\0",
                placed.file().address().orElseGet(placed.file()::sortKey),
                placed.stamp().text(),
                placed.stamp().conclusive() ? "" : occasion,
                layout.variable(),
                layout.reading().name(),
                layout.ownAxes().toString(),
                typesOf(placed).toString());
    }

    List<Atom> typesOf(PlacedFile placed) {
        int first = placed.layout().firstChannel();
        return types.subList(first, first + placed.layout().channels());
    }

    /** The whole chunk that the part lies in. */
    Tile decode(ChunkPart part) {
        return part.file().read(part.chunk(), typesOf(part.file()), files);
    }

    /** The same, from among the recent chunks of all cubes if it is there, and into them if not. */
    Tile recall(ChunkPart part) {
        return RECENT.get(new ChunkName(contentOf(part.file()), part.chunk()), () -> decode(part));
    }
}
