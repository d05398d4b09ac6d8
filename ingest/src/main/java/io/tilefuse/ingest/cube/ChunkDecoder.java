package io.tilefuse.ingest.cube;

import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.cells.RecentValues;
import io.tilefuse.model.array.Tiles;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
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

    OpenFiles files() {
        return files;
    }

    /** Names the cells of a file, wherever they are placed. */
    String contentOf(PlacedFile placed) {
        VariableLayout layout = placed.layout();
        return String.join(
                "\0",
                placed.file().address().orElseGet(placed.file()::sortKey),
                placed.stamp().text(),
                placed.stamp().conclusive() ? "" : occasion,
                layout.reading().toString(),
                layout.ownAxes().toString(),
                typesOf(placed).toString());
    }

    List<Atom> typesOf(PlacedFile placed) {
        int first = placed.layout().firstChannel();
        return types.subList(first, first + placed.layout().channels());
    }

    /** The cells of a box in a file. */
    Tile decode(PlacedFile file, Domain box) {
        return file.read(box, typesOf(file), files);
    }

    /** The same, by way of the recent chunks of all cubes. */
    Tile recall(PlacedFile file, Domain box) {
        Domain chunks = new Grid(file.layout().chunk())
                .around(box)
                .intersection(file.layout().whole())
                .orElseThrow();
        return Tiles.crop(RECENT.get(new ChunkName(contentOf(file), chunks), () -> decode(file, chunks)), chunks, box);
    }
}
