package io.tilefuse.formats.grib.grid;

import io.tilefuse.formats.grib.section.Octets;
import io.tilefuse.model.axes.Attribute;
import java.util.Map;

/** Reads the grid description section of GRIB 1. Its angles are in thousandths of a degree. */
public final class Edition1Grids {
    /** For a message that has no such section, and only gives the number of a grid in its centre's catalogue. */
    public static final GribGrid CATALOGUED = UnknownGrid.named("grids that are given only by a number");

    private static final double UNIT = 1e-3;
    private static final int OBLATE = 64;
    private static final int SOUTH_POLE = 128;

    private Edition1Grids() {}

    public static GribGrid read(Octets section) {
        int kind = section.at(6);
        return switch (kind) {
            case 0, 4, 10, 14 -> angular(section, kind % 10 == 4, kind >= 10);
            case 1 -> mercator(section);
            case 3 ->
                plane(
                        section,
                        21,
                        earth(section)
                                .lambert(
                                        angle(section, 18),
                                        angle(section, 29),
                                        angle(section, 29),
                                        angle(section, 32)));
            case 5 ->
                plane(section, 21, earth(section).polar(angle(section, 18), 60, (section.at(27) & SOUTH_POLE) != 0));
            case 50, 60, 70, 80 -> UnknownGrid.SPECTRAL;
            case 8 -> UnknownGrid.named("Albers grids");
            case 20, 24, 30, 34 -> UnknownGrid.named("stretched grids");
            case 90 -> UnknownGrid.named("satellite views");
            default -> UnknownGrid.named("grids of the type " + kind);
        };
    }

    private static GribGrid angular(Octets section, boolean gaussian, boolean rotated) {
        if (section.isMissing(7, 2) || section.isMissing(9, 2)) {
            return UnknownGrid.REDUCED;
        }
        if (rotated && section.ibm(39) != 0) {
            return UnknownGrid.named("grids that are turned about their rotated pole");
        }
        return new AngularGrid(
                points(section),
                point(section, 11),
                point(section, 18),
                UNIT,
                gaussian ? section.unsigned(26, 2) : 0,
                rotated ? earth(section).rotated(point(section, 33)) : Map.of());
    }

    private static GribGrid mercator(Octets section) {
        double meridian = points(section).middleOf(angle(section, 14), angle(section, 21));
        return plane(section, 29, earth(section).mercator(meridian, angle(section, 24)));
    }

    private static GribGrid plane(Octets section, int steps, Map<String, Attribute> mapping) {
        return new PlaneGrid(
                points(section),
                point(section, 11),
                (double) section.unsigned(steps, 3),
                (double) section.unsigned(steps + 3, 3),
                mapping);
    }

    /** Only three bits of the scanning mode have a meaning. */
    private static PointOrder points(Octets section) {
        return new PointOrder(section.unsigned(7, 2), section.unsigned(9, 2), section.at(28) & 0xe0);
    }

    private static GridMappings earth(Octets section) {
        return GridMappings.on((section.at(17) & OBLATE) == 0 ? 0 : 2);
    }

    private static GribPoint point(Octets section, int octet) {
        return new GribPoint(angle(section, octet), angle(section, octet + 3));
    }

    private static double angle(Octets section, int octet) {
        return section.signed(octet, 3) / 1e3;
    }
}
