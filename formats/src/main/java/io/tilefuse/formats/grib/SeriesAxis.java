package io.tilefuse.formats.grib;

import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.grib.product.FieldLevel;
import io.tilefuse.formats.grib.product.GribProduct;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.Labels;
import io.tilefuse.model.axes.ListedNumbers;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * An axis along which the fields of a variable differ.
 *
 * @param indices for each field, in the order of its series
 */
@SuppressWarnings("ArrayRecordComponent")
record SeriesAxis(Axis axis, int[] indices) {
    /** One with a place for each distinct key of the fields. */
    static <K> SeriesAxis of(
            List<GribField> fields, Function<GribProduct, K> key, Comparator<K> order, Function<List<K>, Axis> axis) {
        List<K> keys = fields.stream()
                .map(GribField::product)
                .map(key)
                .distinct()
                .sorted(order)
                .toList();
        return new SeriesAxis(
                axis.apply(keys),
                fields.stream()
                        .mapToInt(field -> Collections.binarySearch(keys, key.apply(field.product()), order))
                        .toArray());
    }

    long size() {
        return axis.coordinates().orElseThrow().size();
    }

    /** A field that is no member counts as the control forecast. */
    static SeriesAxis ofMembers(List<GribField> fields) {
        return of(fields, product -> product.member().orElse(0), Comparator.<Integer>naturalOrder(), members -> {
            double[] numbers =
                    members.stream().mapToDouble(Integer::doubleValue).toArray();
            return Axis.of("member", new ListedNumbers(Atom.LONG, numbers)).withText("standard_name", "realization");
        });
    }

    /** Pressures fall, as in cfgrib, and all else rises. */
    static SeriesAxis ofLevels(List<GribField> fields) {
        Comparator<FieldLevel> rising =
                Comparator.comparingDouble(FieldLevel::first).thenComparingDouble(FieldLevel::second);
        return of(
                fields,
                GribProduct::level,
                fields.get(0).product().level().isPressure() ? rising.reversed() : rising,
                SeriesAxis::levels);
    }

    /** A layer goes by its first surface, unless another layer shares that. */
    private static Axis levels(List<FieldLevel> levels) {
        FieldLevel any = levels.get(0);
        Coordinates coordinates =
                levels.stream().map(FieldLevel::first).distinct().count() == levels.size()
                        ? new ListedNumbers(
                                Atom.DOUBLE,
                                levels.stream().mapToDouble(FieldLevel::first).toArray())
                        : new Labels(levels.stream().map(FieldLevel::numbers).toList());
        return new Axis("level", Axis.Role.OTHER, any.unit(), Optional.of(coordinates), Map.of())
                .withText("long_name", any.type())
                .withText("standard_name", any.isPressure() ? "air_pressure" : "")
                .withText("positive", any.isPressure() || any.type().startsWith("depth") ? "down" : "");
    }
}
