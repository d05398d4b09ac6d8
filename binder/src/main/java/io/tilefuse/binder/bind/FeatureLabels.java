package io.tilefuse.binder.bind;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.binder.locate.CoordinateKey;
import io.tilefuse.geometry.feature.Feature;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.Labels;
import io.tilefuse.model.axes.ListedNumbers;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The coordinates of an axis that has a step for each feature, as zones and points do. */
record FeatureLabels(Binder binder, List<Feature> features) {
    /** The values of the property that the second argument names, or else the features' places in the file. */
    Coordinates by(List<Expression> arguments) {
        if (arguments.size() == 1) {
            return new ListedNumbers(
                    Atom.LONG,
                    IntStream.range(0, features.size()).asDoubleStream().toArray());
        }
        String property = binder.string(arguments.get(1));
        List<Attribute> values = Binder.at(arguments.get(1).position(), () -> values(spelling(property)));
        if (!values.stream().allMatch(Attribute.Values.class::isInstance)) {
            return new Labels(values.stream()
                    .map(value -> value instanceof Attribute.Texts text
                            ? text.values().get(0)
                            : CoordinateKey.of(number(value)).text())
                    .toList());
        }
        double[] numbers = values.stream().mapToDouble(FeatureLabels::number).toArray();
        return new ListedNumbers(
                DoubleStream.of(numbers).allMatch(n -> n == Math.rint(n)) ? Atom.INT64 : Atom.DOUBLE, numbers);
    }

    /** The property as the file spells it, if that differs only in the case of its letters. */
    private String spelling(String property) {
        List<String> alike = features.stream()
                .flatMap(feature -> feature.properties().keySet().stream())
                .filter(property::equalsIgnoreCase)
                .distinct()
                .toList();
        return alike.size() == 1 ? alike.get(0) : property;
    }

    private List<Attribute> values(String property) {
        List<Attribute> values = new ArrayList<>();
        for (Feature feature : features) {
            Attribute value = feature.properties().get(property);
            if (value == null) {
                throw ErrorCode.BAD_GEOMETRY
                        .error("feature %d of %d has no property %s", values.size() + 1, features.size(), property)
                        .advise(
                                feature.properties().isEmpty()
                                        ? "It has none. Leave the property out to number the features."
                                        : "It has "
                                                + String.join(
                                                        ", ",
                                                        feature.properties().keySet()) + ".");
            }
            // The decoder leaves U+FFFD for bytes that are not UTF-8, which does no harm in the other properties.
            if (value instanceof Attribute.Texts text && text.values().get(0).indexOf('\ufffd') >= 0) {
                throw ErrorCode.BAD_GEOMETRY
                        .error(
                                "the %s of feature %d is '%.60s', which is not UTF-8",
                                property, values.size() + 1, text.values().get(0))
                        .advise("Save the file as UTF-8, or convert it, as with iconv -f windows-1252 -t utf-8."
                                + " For a Shapefile, add a .cpg that names its code page, such as 1252.");
            }
            values.add(value);
        }
        return values;
    }

    private static double number(Attribute value) {
        return Double.longBitsToDouble(((Attribute.Values) value).bits().get(0));
    }
}
