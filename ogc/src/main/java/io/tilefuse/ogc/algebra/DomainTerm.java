package io.tilefuse.ogc.algebra;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.support.Position;
import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Crs;
import io.tilefuse.ogc.coverage.CoverageAxis;
import io.tilefuse.ogc.coverage.CrsNames;
import io.tilefuse.ogc.coverage.DatePeriod;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The extents of a coverage's axes, or their indices.
 *
 * @param isOneAxis whether one axis was asked for, and not all of a coverage that may have only one
 */
public record DomainTerm(List<CoverageAxis> axes, Optional<Crs> crs, boolean isGrid, boolean isOneAxis)
        implements WcpsTerm {
    /** The one axis that there must be. */
    public CoverageAxis axis() {
        if (axes.size() > 1) {
            throw ErrorCode.BAD_OPERAND
                    .error("the domain of one axis is needed here")
                    .advise("Name it, as in domain(c, " + axes.get(0).label() + ").");
        }
        return axes.get(0);
    }

    public WcpsTerm lo() {
        return bound(axis(), axis().indices().lo(), axis().lower());
    }

    public WcpsTerm hi() {
        return bound(axis(), axis().indices().hi(), axis().upper());
    }

    private WcpsTerm bound(CoverageAxis axis, long index, double coordinate) {
        if (isGrid) {
            return CoverageTerm.number(Trees.integer(index));
        }
        if (axis.labels().isPresent()) {
            return TextTerm.of(axis.labels().get().spell((long) coordinate));
        }
        return axis.calendar().isPresent()
                ? TextTerm.of(axis.spell(coordinate))
                : CoverageTerm.number(Trees.real(coordinate));
    }

    /** The signed step, which for dates is in days. */
    public WcpsTerm resolution() {
        CoverageAxis axis = axis();
        double step = isGrid
                ? 1
                : axis.step()
                        .orElseThrow(() -> ErrorCode.BAD_OPERAND.error(
                                "the axis %s is irregular, so it has no resolution", axis.label()));
        return CoverageTerm.number(Trees.real(!isGrid && axis.calendar().isPresent() ? step / DatePeriod.DAY : step));
    }

    /** A trim to each of its axes. */
    public List<AxisSubset> subsets(Position place) {
        return axes.stream()
                .map(axis -> {
                    DomainTerm one = new DomainTerm(List.of(axis), crs, isGrid, true);
                    Optional<String> system = isGrid
                            ? Optional.of(CrsNames.GRID)
                            : crs.filter(known -> known.epsg().isPresent()
                                            && axis.meaning().role() != Axis.Role.OTHER)
                                    .map(ReferenceSystems::describe);
                    return new AxisSubset(
                            place, axis.label(), system, Optional.of(one.lo()), Optional.of(one.hi()), false);
                })
                .toList();
    }

    /** Such as {@code (0:88,0:70)}, or {@code Lat(-10:0),Lon(5:15)}. */
    public String spell() {
        if (isGrid) {
            return axes.stream().map(axis -> axis.indices().toString()).collect(Collectors.joining(",", "(", ")"));
        }
        return axes.stream()
                .map(axis -> (isOneAxis ? "" : axis.label()) + "(" + axis.quote(axis.lower()) + ":"
                        + axis.quote(axis.upper()) + ")")
                .collect(Collectors.joining(","));
    }

    @Override
    public String describe() {
        return "a domain";
    }
}
