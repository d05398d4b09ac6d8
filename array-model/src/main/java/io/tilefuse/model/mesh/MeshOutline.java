package io.tilefuse.model.mesh;

import io.tilefuse.api.ErrorCode;
import java.io.Serializable;
import java.util.List;

/**
 * What is known of a mesh without reading it.
 *
 * @param longitude what its file called the longitudes
 */
public record MeshOutline(int rows, int columns, boolean hasCorners, String longitude, String latitude)
        implements Serializable {
    public static final int MOST_CELLS = 1 << 26;

    public MeshOutline {
        if ((long) rows * columns > MOST_CELLS) {
            throw ErrorCode.LIMIT_EXCEEDED.error(
                    "a curvilinear grid may have at most %,d cells, not %,d by %,d", MOST_CELLS, rows, columns);
        }
    }

    public int cells() {
        return rows * columns;
    }

    public List<MeshPart> parts() {
        return List.of(MeshPart.values()).subList(0, hasCorners ? 4 : 2);
    }

    public MeshOutline resized(int otherRows, int otherColumns, boolean withCorners) {
        return new MeshOutline(otherRows, otherColumns, withCorners, longitude, latitude);
    }
}
