package io.tilefuse.ogc.wcs;

import io.tilefuse.api.support.Position;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.ogc.algebra.AxisSubset;
import io.tilefuse.ogc.algebra.CoverageTerm;
import io.tilefuse.ogc.algebra.TextTerm;
import io.tilefuse.ogc.algebra.Trees;
import io.tilefuse.ogc.algebra.WcpsTerm;
import io.tilefuse.ogc.coverage.CoverageAxis;
import io.tilefuse.ogc.coverage.CrsNames;
import io.tilefuse.ogc.coverage.GridCoverage;
import io.tilefuse.ogc.ows.OwsException;
import io.tilefuse.ogc.ows.OwsParameters;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the parameters that say something of single axes, such as {@code subset=Lat(-40,-35)}. */
record AxisParameters(OwsParameters parameters) {
    private static final String BOUND = "\\s*+(\"++[^\"]*+\"++|[^,\"()]++)\\s*+";
    private static final Pattern SUBSET =
            Pattern.compile("\\s*+(\\w++)\\s*+(?:,([^()]++))?\\(" + BOUND + "(?:," + BOUND + ")?\\)\\s*+");
    private static final Pattern SCALING =
            Pattern.compile("\\s*+(\\w++)\\s*+\\(([^():,]++)(?:[:,]([^():,]++))?\\)\\s*+");
    private static final Pattern NUMBER = Pattern.compile("[-+]?(\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d++)?");

    /** The names of the parameters that hold subsets. GDAL numbers them, as subset0 and so on. */
    List<String> subsetNames() {
        return parameters.names().stream()
                .filter(name -> name.matches("(?i)subset\\d*"))
                .toList();
    }

    /** Those on a map are in the given CRS, unless they name their own. */
    List<AxisSubset> subsets(GridCoverage coverage, Optional<String> crs) {
        List<AxisSubset> subsets = new ArrayList<>();
        for (String written : subsetNames().stream()
                .flatMap(name -> parameters.all(name).stream())
                .toList()) {
            Matcher parts = SUBSET.matcher(written);
            if (!parts.matches()) {
                throw OwsException.of(
                                "InvalidEncodingSyntax",
                                "cannot read subset=%.100s. Write Lat(-40,-35), t(\"2008-01\") or Lat,CRS:1(0,9).",
                                written)
                        .in("subset");
            }
            CoverageAxis axis = coverage.axes().get(coverage.axis(parts.group(1)));
            Optional<String> system = Optional.ofNullable(parts.group(2))
                    .map(String::strip)
                    .or(() -> crs.filter(
                            name -> CrsNames.isGrid(name) || axis.meaning().role() != Axis.Role.OTHER));
            Optional<WcpsTerm> lo = bound(parts.group(3).strip(), axis);
            boolean isSlice = parts.group(4) == null;
            subsets.add(new AxisSubset(
                    Position.NOWHERE,
                    parts.group(1),
                    system,
                    lo,
                    isSlice ? lo : bound(parts.group(4).strip(), axis),
                    isSlice));
        }
        return subsets;
    }

    /** Many clients leave the quotes off a date, and GDAL puts them around everything. */
    private static Optional<WcpsTerm> bound(String written, CoverageAxis axis) {
        String text = written.replace("\"", "");
        if (text.equals("*")) {
            return Optional.empty();
        }
        boolean isNumber = axis.labels().isEmpty()
                && NUMBER.matcher(axis.calendar().isPresent() ? written : text).matches();
        return Optional.of(isNumber ? number(Double.parseDouble(text)) : TextTerm.of(text));
    }

    /**
     * What {@code scaleAxes}, {@code scaleSize} or {@code scaleExtent} says, as {@code scale} takes it.
     *
     * @param relabel gives the label that a written one has by now
     */
    List<AxisSubset> scaling(String parameter, UnaryOperator<String> relabel) {
        List<AxisSubset> target = new ArrayList<>();
        boolean isExtent = parameter.equals("scaleExtent");
        for (String written : parameters.all(parameter).stream()
                .flatMap(list -> Stream.of(list.split("(?<=\\)),", -1)))
                .toList()) {
            Matcher parts = SCALING.matcher(written);
            if (!parts.matches() || isExtent == (parts.group(3) == null)) {
                throw OwsException.invalidValue(
                        parameter, "must be written as %s", isExtent ? "i(0:15),j(0:9)" : "i(2),j(2)");
            }
            String label = relabel.apply(parts.group(1));
            double first = number(parameter, parts.group(2));
            if (parameter.equals("scaleAxes")) {
                target.add(AxisSubset.slice(Position.NOWHERE, label, Optional.empty(), number(first)));
                continue;
            }
            if (!isExtent && (first < 1 || first != Math.rint(first))) {
                throw OwsException.invalidValue(parameter, "must give an axis a whole number of cells, at least one");
            }
            target.add(new AxisSubset(
                    Position.NOWHERE,
                    label,
                    Optional.of(CrsNames.GRID),
                    Optional.of(number(isExtent ? first : 0)),
                    Optional.of(number(isExtent ? number(parameter, parts.group(3)) : first - 1)),
                    false));
        }
        return target;
    }

    static double number(String parameter, String text) {
        if (!NUMBER.matcher(text.strip()).matches()) {
            throw OwsException.invalidValue(parameter, "has '%.100s' in place of a number", text);
        }
        return Double.parseDouble(text);
    }

    private static WcpsTerm number(double value) {
        return CoverageTerm.number(Trees.real(value));
    }
}
