package io.tilefuse.formats.grib.grid;

import io.tilefuse.formats.grib.section.GribErrors;
import io.tilefuse.formats.grib.section.Octets;
import io.tilefuse.model.axes.Attribute;
import java.util.Map;

/** Reads section 3 of GRIB 2. Its angles are in millionths of a degree, unless it says otherwise. */
public final class Edition2Grids {
    private static final double MILLION = 1e6;
    private static final int SOUTH_POLE = 128;

    private Edition2Grids() {}

    public static GribGrid read(Octets section) {
        if (section.at(6) != 0) {
            return Edition1Grids.CATALOGUED;
        }
        int template = (int) section.unsigned(13, 2);
        return switch (template) {
            case 0, 1, 40, 41 -> angular(section, template >= 40, template % 10 == 1);
            case 10 -> mercator(section);
            case 20 ->
                plane(
                        section,
                        65,
                        56,
                        earth(section)
                                .polar(angle(section, 52), angle(section, 48), (section.at(64) & SOUTH_POLE) != 0));
            case 30 ->
                plane(
                        section,
                        65,
                        56,
                        earth(section)
                                .lambert(
                                        angle(section, 52),
                                        angle(section, 48),
                                        angle(section, 66),
                                        angle(section, 70)));
            case 50, 51, 52, 53, 61, 62, 63 -> UnknownGrid.SPECTRAL;
            case 2, 3, 42, 43 -> UnknownGrid.named("stretched grids");
            case 12 -> UnknownGrid.named("transverse Mercator grids");
            case 31 -> UnknownGrid.named("Albers grids");
            case 90 -> UnknownGrid.named("satellite views");
            case 100, 101 -> UnknownGrid.named("unstructured grids, such as ICON's triangles,");
            case 140 -> UnknownGrid.named("azimuthal equal-area grids");
            case 150 -> UnknownGrid.named("HEALPix grids");
            default -> UnknownGrid.named("grids of template 3." + template);
        };
    }

    private static GribGrid angular(Octets section, boolean gaussian, boolean rotated) {
        if (section.isMissing(31, 4) || section.isMissing(35, 4)) {
            return UnknownGrid.REDUCED;
        }
        if (rotated && section.ieee(81) != 0) {
            return UnknownGrid.named("grids that are turned about their rotated pole");
        }
        double perDegree = numberOr(MILLION, section, 43) / numberOr(1, section, 39);
        return unlessStaggered(new AngularGrid(
                points(section, 72),
                point(section, 47, perDegree),
                point(section, 56, perDegree),
                // Many files were made from GRIB 1, and have its digits.
                Math.max(1 / perDegree, section.signed(60, 4) % 1000 == 0 ? 1e-3 : 0),
                gaussian ? section.unsigned(68, 4) : 0,
                rotated ? earth(section).rotated(point(section, 73, MILLION)) : Map.of()));
    }

    private static double numberOr(double otherwise, Octets section, int octet) {
        return section.isMissing(octet, 4) || section.unsigned(octet, 4) == 0
                ? otherwise
                : (double) section.unsigned(octet, 4);
    }

    private static GribGrid mercator(Octets section) {
        if (section.unsigned(61, 4) != 0 && !section.isMissing(61, 4)) {
            return UnknownGrid.named("Mercator grids at an angle to the equator");
        }
        double meridian = points(section, 60).middleOf(angle(section, 43), angle(section, 56));
        return plane(section, 60, 65, earth(section).mercator(meridian, angle(section, 48)));
    }

    private static GribGrid plane(Octets section, int mode, int steps, Map<String, Attribute> mapping) {
        return unlessStaggered(new PlaneGrid(
                points(section, mode),
                point(section, 39, MILLION),
                section.unsigned(steps, 4) / 1e3,
                section.unsigned(steps + 4, 4) / 1e3,
                mapping));
    }

    private static GribGrid unlessStaggered(GribGrid grid) {
        return (grid.points().mode() & PointOrder.STAGGERED) == 0 ? grid : UnknownGrid.named("staggered grids");
    }

    private static PointOrder points(Octets section, int mode) {
        PointOrder points = new PointOrder(section.unsigned(31, 4), section.unsigned(35, 4), section.at(mode));
        if (points.columns() * points.rows() != section.unsigned(7, 4)) {
            throw GribErrors.damaged("a grid of %d by %d says that it has %d points"
                    .formatted(points.columns(), points.rows(), section.unsigned(7, 4)));
        }
        return points;
    }

    private static GridMappings earth(Octets section) {
        return switch (section.at(15)) {
            case 1 -> GridMappings.on(section.scaled(16), section.scaled(16));
            case 3 -> GridMappings.on(section.scaled(21) * 1000, section.scaled(26) * 1000);
            case 7 -> GridMappings.on(section.scaled(21), section.scaled(26));
            default -> GridMappings.on(section.at(15));
        };
    }

    private static GribPoint point(Octets section, int octet, double perDegree) {
        return new GribPoint(section.signed(octet, 4) / perDegree, section.signed(octet + 4, 4) / perDegree);
    }

    private static double angle(Octets section, int octet) {
        return section.signed(octet, 4) / MILLION;
    }
}
