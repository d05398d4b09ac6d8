package io.tilefuse.ogc.wcs;

import io.tilefuse.api.RasqlException;
import io.tilefuse.api.support.Position;
import io.tilefuse.binder.warp.Resampling;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Crs;
import io.tilefuse.ogc.algebra.AxisSubset;
import io.tilefuse.ogc.algebra.BandTerms;
import io.tilefuse.ogc.algebra.ClippedTerms;
import io.tilefuse.ogc.algebra.CoverageTerm;
import io.tilefuse.ogc.algebra.ReprojectedTerms;
import io.tilefuse.ogc.algebra.ResizedTerms;
import io.tilefuse.ogc.algebra.ShapeTerm;
import io.tilefuse.ogc.algebra.SubsetTerms;
import io.tilefuse.ogc.algebra.TreeAssembly;
import io.tilefuse.ogc.coverage.CrsNames;
import io.tilefuse.ogc.coverage.GridCoverage;
import io.tilefuse.ogc.ows.OwsException;
import io.tilefuse.ogc.ows.OwsParameters;
import io.tilefuse.ogc.wcps.WcpsFragments;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Applies the parameters of {@code GetCoverage} to a coverage, in the order in which {@link #term} names them. */
record CoverageRequest(TreeAssembly trees, OwsParameters parameters) {
    private static final Position NOWHERE = Position.NOWHERE;
    private static final List<String> SCALINGS = List.of("scaleFactor", "scaleAxes", "scaleSize", "scaleExtent");
    private static final int MOST_BANDS = 65_536;

    CoverageTerm term() {
        CoverageTerm source = trees.source(parameters.required("coverageId"), NOWHERE);
        GridCoverage whole = source.coverage();
        return scaled(reprojected(banded(clipped(subset(source))), whole), whole);
    }

    private Optional<String> subsettingCrs() {
        return parameters.get("subsettingCrs");
    }

    private CoverageTerm subset(CoverageTerm source) {
        if (foreign(subsettingCrs(), source.coverage()).isPresent()
                && source.coverage().crs().isEmpty()) {
            throw OwsException.of(
                            "SubsettingCrs-NotSupported",
                            "the coverage has no CRS, so it cannot be subset in another. Leave subsettingCrs out.")
                    .in("subsettingCrs");
        }
        List<AxisSubset> subsets = new AxisParameters(parameters).subsets(source.coverage(), subsettingCrs());
        return subsets.isEmpty() ? source : new SubsetTerms(trees, NOWHERE).subset(source, subsets);
    }

    private CoverageTerm clipped(CoverageTerm source) {
        return parameters
                .get("clip")
                .map(text -> new ClippedTerms(trees, NOWHERE, source.array(), subsettingCrs()).clip(shape(text), false))
                .orElse(source);
    }

    private ShapeTerm shape(String text) {
        try {
            return WcpsFragments.shape(trees, text);
        } catch (RasqlException mistake) {
            StopSignal.check();
            throw OwsException.invalidValue(
                    "clip", "has an %s", mistake.quoting(text).getMessage());
        }
    }

    private CoverageTerm banded(CoverageTerm source) {
        List<Integer> chosen = new ArrayList<>();
        for (String item : parameters.list("rangeSubset")) {
            String[] ends = item.split(":", 2);
            int first = BandTerms.number(source, ends[0].strip());
            int last = BandTerms.number(source, ends[ends.length - 1].strip());
            if (first > last) {
                throw OwsException.of(
                                "IllegalFieldSequence",
                                "the bands %s run backwards. Their order is %s.",
                                item,
                                source.coverage().bandNames())
                        .in("rangeSubset");
            }
            IntStream.rangeClosed(first, last).forEach(chosen::add);
            if (chosen.size() > MOST_BANDS) {
                throw OwsException.invalidValue("rangeSubset", "may list at most %,d bands", MOST_BANDS);
            }
        }
        if (chosen.isEmpty()) {
            return source;
        }
        CoverageTerm whole = trees.shared(source);
        BandTerms bands = new BandTerms(NOWHERE);
        // A band may be asked for twice, and then needs another name.
        Map<Integer, Integer> uses = new HashMap<>();
        return bands.build(chosen.stream()
                .map(n -> {
                    int use = uses.merge(n, 1, Integer::sum);
                    return BandTerms.named(
                            whole.bands().get(n).name() + (use == 1 ? "" : "_" + use), bands.pick(whole, n));
                })
                .toList());
    }

    /** The system so named, unless it is the coverage's own or that of its indices. */
    private static Optional<Crs> foreign(Optional<String> name, GridCoverage coverage) {
        return name.filter(crs -> !CrsNames.isGrid(crs) && !coverage.isOwn(crs)).map(CrsNames::parse);
    }

    /** The CRS of the subsets is the default, unless the result has no axis left to which a CRS would matter. */
    private CoverageTerm reprojected(CoverageTerm source, GridCoverage whole) {
        Resampling method = method();
        boolean isPlaced =
                source.axes().stream().anyMatch(axis -> axis.meaning().role() != Axis.Role.OTHER);
        Optional<Crs> target =
                foreign(parameters.get("outputCrs").or(() -> subsettingCrs().filter(name -> isPlaced)), whole);
        if (target.isEmpty()) {
            return source;
        }
        if (!source.coverage().hasMapAxes() || source.axes().size() != 2) {
            throw OwsException.of(
                            "OutputCrs-NotSupported",
                            "only a map can be reprojected, and this result has the axes %s. Keep just the map's two,"
                                    + " or ask for the cells as they are with outputCrs=%s.",
                            source.coverage().labels(),
                            CrsNames.GRID)
                    .in("outputCrs");
        }
        return new ReprojectedTerms(trees, NOWHERE, source, target.get()).reproject(method, Map.of(), List.of());
    }

    private Resampling method() {
        try {
            return parameters.get("interpolation").map(ReprojectedTerms::method).orElse(Resampling.NEAREST);
        } catch (RasqlException unknown) {
            throw OwsException.of("InterpolationMethodNotSupported", "%s. %s", unknown.problem(), unknown.advice())
                    .in("interpolation");
        }
    }

    private CoverageTerm scaled(CoverageTerm source, GridCoverage whole) {
        List<String> given = SCALINGS.stream()
                .filter(name -> !parameters.all(name).isEmpty())
                .toList();
        if (given.isEmpty()) {
            return source;
        }
        if (given.size() > 1) {
            throw OwsException.invalidRequest(
                    "a request scales in one way, but this one has %s", String.join(" and ", given));
        }
        String parameter = given.get(0);
        ResizedTerms resized = new ResizedTerms(trees, NOWHERE);
        return parameter.equals("scaleFactor")
                ? resized.scale(source.array(), AxisParameters.number(parameter, parameters.required(parameter)))
                : resized.scale(
                        source.array(),
                        new AxisParameters(parameters)
                                .scaling(parameter, label -> relabelled(label, whole, source.coverage())));
    }

    /** A client knows the labels of the description, which a new CRS may have changed. */
    private static String relabelled(String label, GridCoverage whole, GridCoverage result) {
        return whole.find(label).stream()
                .mapToObj(n -> whole.axes().get(n).meaning().role())
                .filter(role -> role != Axis.Role.OTHER && result.find(label).isEmpty())
                .flatMapToInt(role -> result.axisWith(role).stream())
                .mapToObj(result.labels()::get)
                .findFirst()
                .orElse(label);
    }
}
