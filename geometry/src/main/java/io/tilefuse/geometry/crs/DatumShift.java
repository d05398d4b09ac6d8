package io.tilefuse.geometry.crs;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * One published way from a datum to WGS 84, and the box of degrees in which it holds.
 *
 * @param helmert three metres, three seconds of arc that turn the position vector, and parts per million
 * @param eastward seconds of arc that are added to the longitude before that
 * @param northward the same for the latitude. The few shifts that have it change the ellipsoid by it, to that of WGS 84
 */
record DatumShift(
        double west, double south, double east, double north, List<Double> helmert, double eastward, double northward) {
    static final List<Double> NONE = Collections.nCopies(7, 0.0);

    static DatumShift everywhere(List<Double> helmert) {
        return new DatumShift(-180, -90, 180, 90, helmert, 0, 0);
    }

    /** From the registry's list, which leaves out the zeros at the end of each. */
    static List<DatumShift> parse(String text) {
        List<DatumShift> shifts = new ArrayList<>();
        for (String shift : text.isEmpty() ? new String[0] : text.split(";", -1)) {
            List<Double> all = new ArrayList<>();
            for (String number : shift.split(" ", -1)) {
                all.add(Double.valueOf(number));
            }
            all.addAll(Collections.nCopies(13 - all.size(), 0.0));
            shifts.add(new DatumShift(
                    all.get(0), all.get(1), all.get(2), all.get(3), all.subList(4, 11), all.get(11), all.get(12)));
        }
        return shifts;
    }

    /** The parameters that hold most widely, for a spelling that has room for one set. */
    static List<Double> widest(List<DatumShift> shifts) {
        return shifts.stream()
                .filter(shift -> shift.eastward == 0 && shift.northward == 0)
                .max(Comparator.comparingDouble(shift -> shift.width() * (shift.north - shift.south)))
                .map(DatumShift::helmert)
                .orElse(List.of());
    }

    private double width() {
        return east > west ? east - west : east - west + 360;
    }

    boolean isNone() {
        return eastward == 0 && northward == 0 && helmert.stream().allMatch(value -> value == 0);
    }

    /** About how many degrees a point lies outside the box. */
    double distance(double longitude, double latitude) {
        double past = longitude - west - 360 * Math.floor((longitude - west) / 360);
        return Math.max(0, Math.min(past - width(), 360 - past))
                + Math.max(0, Math.max(south - latitude, latitude - north));
    }
}
