package io.tilefuse.ingest.cube;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.files.FileLocation;
import io.tilefuse.formats.files.FileStamp;
import io.tilefuse.model.array.Tiles;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.AxisReordering;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import java.util.ArrayList;
import java.util.List;

/**
 * A variable of a file, and its place in a cube.
 *
 * @param stamp the one that the file had when it was placed
 */
public record PlacedFile(FileLocation file, FileStamp stamp, VariableLayout layout) {
    public Domain box() {
        return layout.box();
    }

    /**
     * Decodes the chunks that a box in the file meets.
     *
     * @param types the cube's for the channels that this fills, which may be wider than the file's own
     * @return the box's cells, in the cube's order of axes
     */
    public Tile read(Domain inFile, List<Atom> types, OpenFiles files) {
        if (!file.stamp().text().equals(stamp.text())) {
            throw changed();
        }
        Domain own = layout.inOwnOrder(inFile);
        Tile cells = files.withVariable(file, layout.reading(), now -> {
            // Not every stamp is conclusive.
            if (!now.cells().domain().equals(layout.inOwnOrder(layout.whole()))
                    || now.cells().cellType().channels().size() != layout.channels()) {
                throw changed();
            }
            return Tiles.gather(now.cells(), own);
        });
        long[] ownStrides = own.strides();
        long[] strides = new long[inFile.dimension()];
        for (int axis = 0; axis < strides.length; axis++) {
            int ownAxis = layout.ownAxes().get(axis);
            strides[axis] = ownAxis < 0 ? 0 : ownStrides[ownAxis];
        }
        List<Channel> channels = new ArrayList<>();
        for (Atom type : types) {
            channels.add(AxisReordering.of(cells.channel(channels.size()), strides, inFile, type));
        }
        return new Tile(inFile, channels);
    }

    private RasqlException changed() {
        return ErrorCode.CONVERSION_FAILED
                .error("%s has changed since its header was read", file)
                .advise("Run the statement again or, if the file is linked, link it again.");
    }
}
