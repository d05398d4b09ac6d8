package io.tilefuse.model.mesh;

/** A vector from the middle of the globe, whose radius is 1. In three dimensions there is no date line and no pole. */
public record SpherePoint(double x, double y, double z) {
    public static SpherePoint at(double longitude, double latitude) {
        double east = Math.toRadians(MeshPlaces.shortWay(longitude));
        double north = Math.toRadians(latitude);
        double ring = Math.cos(north);
        return new SpherePoint(ring * Math.cos(east), ring * Math.sin(east), Math.sin(north));
    }

    public double longitude() {
        return Math.toDegrees(Math.atan2(y, x));
    }

    public double latitude() {
        return Math.toDegrees(Math.atan2(z, Math.sqrt(x * x + y * y)));
    }

    public SpherePoint plus(SpherePoint other) {
        return new SpherePoint(x + other.x, y + other.y, z + other.z);
    }

    public SpherePoint minus(SpherePoint other) {
        return new SpherePoint(x - other.x, y - other.y, z - other.z);
    }

    public SpherePoint times(double factor) {
        return new SpherePoint(x * factor, y * factor, z * factor);
    }

    public double dot(SpherePoint other) {
        return x * other.x + y * other.y + z * other.z;
    }

    public SpherePoint cross(SpherePoint other) {
        return new SpherePoint(y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x);
    }

    /** The point of the surface in this direction. */
    public SpherePoint onSurface() {
        return times(1 / Math.sqrt(dot(this)));
    }

    /** Along the chord. */
    public double distance(SpherePoint other) {
        SpherePoint between = minus(other);
        return Math.sqrt(between.dot(between));
    }

    /** The point that lies so far along the chord to another. */
    public SpherePoint towards(SpherePoint other, double share) {
        return plus(other.minus(this).times(share));
    }

    /** The point as far beyond this one, on their great circle, as the other lies before it. */
    public SpherePoint beyond(SpherePoint other) {
        return times(2 * dot(other)).minus(other);
    }
}
