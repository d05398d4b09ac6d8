package io.tilefuse.model.mesh;

import java.util.stream.IntStream;

/** The centres of a mesh's cells, which are numbered row by row. */
public record MeshPlaces(MeshOutline outline, Degrees longitudes, Degrees latitudes) {
    /** In degrees, a few times the rounding of a longitude as a float. */
    private static final double ROUNDING = 1e-4;

    /** Files mark a missing place with any number that is none, such as -999. */
    public static boolean isPlace(double longitude, double latitude) {
        return Math.abs(latitude) <= 90 + ROUNDING && Math.abs(longitude) <= 720;
    }

    /** A difference of longitudes, the short way round. */
    public static double shortWay(double degrees) {
        return Math.abs(degrees) <= 180 ? degrees : degrees - 360 * Math.rint(degrees / 360);
    }

    /** Ocean models that skip blocks of land leave 0 or -1 there. One such cell alone is a true place. */
    public boolean has(int cell) {
        double latitude = latitudes.get(cell);
        double longitude = longitudes.get(cell);
        boolean mayBeFiller = latitude == longitude && (latitude == 0 || latitude == -1);
        return mayBeFiller
                ? IntStream.of(cell - 1, cell + 1, cell - outline.columns(), cell + outline.columns())
                        .filter(other -> other >= 0 && other < outline.cells())
                        .noneMatch(other -> latitudes.get(other) == latitude && longitudes.get(other) == longitude)
                : isPlace(longitude, latitude);
    }

    public SpherePoint point(int cell) {
        return SpherePoint.at(longitudes.get(cell), latitudes.get(cell));
    }

    /** A cell that has a place in only one of the two says nothing. */
    boolean matches(MeshPlaces other) {
        boolean shareOne = false;
        for (int cell = 0; cell < outline.cells(); cell++) {
            if (has(cell) && other.has(cell)) {
                shareOne = true;
                double off = apart(cell, other, cell);
                int next = cell % outline.columns() == 0 ? Math.min(cell + 1, outline.cells() - 1) : cell - 1;
                double step = off == 0 ? 0 : apart(cell, this, next);
                if (off > ROUNDING || (step > 0 && off > step / 4 && off > ROUNDING / 3)) {
                    return false;
                }
            }
        }
        return shareOne;
    }

    private double apart(int cell, MeshPlaces other, int theirs) {
        return Math.max(
                Math.abs(latitudes.get(cell) - other.latitudes.get(theirs)),
                Math.abs(shortWay(longitudes.get(cell) - other.longitudes.get(theirs))));
    }
}
