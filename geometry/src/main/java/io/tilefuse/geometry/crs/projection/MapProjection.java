package io.tilefuse.geometry.crs.projection;

/**
 * A projection of an ellipsoid whose major semi-axis is 1. Angles are radians, and longitudes count from the central
 * meridian. Both directions replace the two numbers of a point, by NaN if it has no image. A projection is immutable
 * and allocates nothing.
 */
public interface MapProjection {
    void forward(double longitude, double latitude, double[] point);

    void inverse(double x, double y, double[] point);

    /** The part of the globe that is mapped one to one, and without a tear. */
    default MapSheet sheet() {
        return MapSheet.WHOLE;
    }

    /** How much x grows in a turn around the globe, if the map can go on past its edge. Otherwise 0. */
    default double period() {
        return 0;
    }
}
