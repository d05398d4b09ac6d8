package io.tilefuse.geometry.curvilinear;

import io.tilefuse.model.mesh.SpherePoint;
import java.util.List;

/** The part of the globe within some distance, along the chord, of a point. */
public record SphereCap(SpherePoint centre, double radius) {
    public static SphereCap around(SpherePoint centre, List<SpherePoint> points) {
        double radius = 0;
        for (SpherePoint point : points) {
            radius = Math.max(radius, point.distance(centre));
        }
        return new SphereCap(centre, radius);
    }

    /** One that holds a box of longitudes and latitudes. A box that reaches far round the globe goes by its nearer pole. */
    public static SphereCap ofBox(double west, double east, double south, double north) {
        if (east - west > 180) {
            double pole = Math.copySign(90, south + north);
            return around(SpherePoint.at(0, pole), List.of(SpherePoint.at(0, pole > 0 ? south : north)));
        }
        double half = (east - west) / 2;
        return around(
                SpherePoint.at(west + half, (south + north) / 2),
                List.of(SpherePoint.at(west, south), SpherePoint.at(west, north)));
    }

    public SphereCap grown(double factor) {
        return new SphereCap(centre, radius * factor);
    }

    public boolean meets(SphereCap other) {
        SpherePoint between = centre.minus(other.centre);
        double reach = radius + other.radius;
        return between.dot(between) <= reach * reach;
    }
}
