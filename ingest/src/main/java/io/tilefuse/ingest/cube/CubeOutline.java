package io.tilefuse.ingest.cube;

import io.tilefuse.api.type.CellType;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Tile;
import java.io.Serializable;
import java.util.List;

/**
 * All that is known of a cube without its files.
 *
 * @param identity as {@link io.tilefuse.model.array.ArraySource#identity}, and so for the version, the holes and the reads
 * @param parts the channels in turn, divided wherever one file's begin or end
 */
public record CubeOutline(
        String identity,
        String version,
        CellType cellType,
        Domain domain,
        Metadata metadata,
        boolean hasHoles,
        int readsAtOnce,
        FileArrangement arrangement,
        List<ChannelGroup> parts) {
    /**
     * Channels that are always read together.
     *
     * @param chunk one of the chunks of their first file, at its place in the cube
     */
    public record ChannelGroup(int first, int count, Domain chunk) implements Serializable {
        boolean isFilledBy(VariableLayout layout) {
            return layout.firstChannel() <= first && first < layout.firstChannel() + layout.channels();
        }

        /** These channels, of a tile that has all of a file's. */
        Tile selectFrom(Tile cells, PlacedFile file) {
            int from = first - file.layout().firstChannel();
            return count == cells.channels().size()
                    ? cells
                    : new Tile(cells.shape(), cells.channels().subList(from, from + count));
        }
    }
}
