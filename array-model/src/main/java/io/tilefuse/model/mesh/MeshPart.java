package io.tilefuse.model.mesh;

/** The lists of a mesh, each of which goes row by row.  */
public enum MeshPart {
    LONGITUDES,
    LATITUDES,
    CORNER_LONGITUDES,
    CORNER_LATITUDES;

    public static final int CORNERS = 4;

    /** From 0, in the order in which they are stored. */
    public int number() {
        return (isOfCorners() ? 2 : 0) + (isOfLongitudes() ? 0 : 1);
    }

    public boolean isOfCorners() {
        return this == CORNER_LONGITUDES || this == CORNER_LATITUDES;
    }

    public boolean isOfLongitudes() {
        return this == LONGITUDES || this == CORNER_LONGITUDES;
    }

    /** How many numbers a cell has. */
    public int perCell() {
        return isOfCorners() ? CORNERS : 1;
    }
}
