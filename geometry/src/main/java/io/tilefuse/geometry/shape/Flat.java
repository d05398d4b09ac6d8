package io.tilefuse.geometry.shape;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.model.space.Domain;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * The line, plane or higher flat through some vertices, solved exactly for its <em>dropped</em> axes in terms of the
 * <em>kept</em> ones.
 *
 * <p>The directions from the first vertex to the others are reduced by Bareiss's elimination, which stays in integers.
 * Axes are tried as pivots from the one on which the vertices spread widest, and the later of equals first. So the
 * narrowest are dropped, unless the flat stands upright on the others and cannot be solved for them.
 */
public final class Flat {
    private static final int MOST_VERTICES = 1000;

    /**
     * The coordinate {@code least + (constant + factors · offsets) / divisor}, with one offset for each kept axis. The
     * dividend is never negative and never overflows.
     */
    public record Formula(long least, long constant, List<Long> factors, long divisor) {}

    private final Vertices vertices;

    /** For each kept axis, the direction that moves by {@link #scale} on it and not at all on the other kept ones. */
    private final SortedMap<Integer, BigInteger[]> basis = new TreeMap<>();

    private BigInteger scale = BigInteger.ONE;

    public Flat(Vertices vertices) {
        if (vertices.size() > MOST_VERTICES) {
            throw ErrorCode.LIMIT_EXCEEDED
                    .error("a subspace may have at most %,d vertices", MOST_VERTICES)
                    .advise("Two are enough for a line, three for a plane, and so on.");
        }
        this.vertices = vertices;
        List<BigInteger[]> directions = new ArrayList<>();
        for (int n = 1; n < vertices.size(); n++) {
            long[] point = vertices.point(n);
            directions.add(IntStream.range(0, point.length)
                    .mapToObj(axis -> BigInteger.valueOf(point[axis] - vertices.coordinate(0, axis)))
                    .toArray(BigInteger[]::new));
        }
        Comparator<Integer> narrowestFirst =
                Comparator.<Integer>comparingLong(vertices.box()::extent).thenComparing(axis -> axis);
        IntStream.range(0, vertices.dimension())
                .boxed()
                .sorted(narrowestFirst.reversed())
                .forEachOrdered(axis -> pivot(axis, directions));
    }

    /** Keeps the axis if one of the directions still moves along it. */
    private void pivot(int axis, List<BigInteger[]> directions) {
        for (int n = 0; n < directions.size(); n++) {
            if (directions.get(n)[axis].signum() != 0) {
                BigInteger[] pivot = directions.remove(n);
                directions.forEach(direction -> eliminate(axis, pivot, direction));
                basis.values().forEach(direction -> eliminate(axis, pivot, direction));
                basis.put(axis, pivot);
                scale = pivot[axis];
                return;
            }
        }
    }

    private void eliminate(int axis, BigInteger[] pivot, BigInteger[] direction) {
        BigInteger amount = direction[axis];
        Arrays.setAll(
                direction,
                n -> direction[n]
                        .multiply(pivot[axis])
                        .subtract(amount.multiply(pivot[n]))
                        .divide(scale));
    }

    /** In ascending order. There are as many as the flat has dimensions. */
    public List<Integer> keptAxes() {
        return List.copyOf(basis.keySet());
    }

    /** The nearest coordinate on any axis, with halves rounded up, at the offsets into a region of the kept axes. */
    public Formula solve(int axis, Domain region) {
        // Twice the fraction, so that the half which makes floor round is whole.
        BigInteger divisor = scale.abs().shiftLeft(1);
        BigInteger constant = divisor.multiply(BigInteger.valueOf(vertices.coordinate(0, axis)))
                .add(scale.abs());
        BigInteger common = divisor;
        List<BigInteger> factors = new ArrayList<>();
        for (Map.Entry<Integer, BigInteger[]> kept : basis.entrySet()) {
            BigInteger factor = kept.getValue()[axis].multiply(BigInteger.valueOf(2L * scale.signum()));
            long start = region.lo(factors.size()) - vertices.coordinate(0, kept.getKey());
            constant = constant.add(factor.multiply(BigInteger.valueOf(start)));
            common = common.gcd(factor);
            factors.add(factor);
        }
        BigInteger shared = common;
        factors.replaceAll(factor -> factor.divide(shared));
        return shifted(floorDivide(constant, shared), factors, divisor.divide(shared), region);
    }

    /** Moves whole multiples of the divisor out of the dividend until its least value in the region is just above 0. */
    private static Formula shifted(BigInteger constant, List<BigInteger> factors, BigInteger divisor, Domain region) {
        BigInteger lowest = constant;
        BigInteger spread = divisor;
        for (int n = 0; n < factors.size(); n++) {
            BigInteger reach = factors.get(n).multiply(BigInteger.valueOf(region.extent(n) - 1));
            lowest = lowest.add(reach.min(BigInteger.ZERO));
            spread = spread.add(reach.abs()).add(factors.get(n).abs());
        }
        BigInteger least = floorDivide(lowest, divisor);
        if (spread.max(least.abs()).compareTo(BigInteger.valueOf(Domain.MOST_COORDINATE)) > 0) {
            throw ErrorCode.LIMIT_EXCEEDED
                    .error("the equation of this subspace needs numbers above 2^60")
                    .advise("Trim the array first, or give vertices that lie closer together.");
        }
        return new Formula(
                least.longValueExact(),
                constant.subtract(least.multiply(divisor)).longValueExact(),
                factors.stream().map(BigInteger::longValueExact).toList(),
                divisor.longValueExact());
    }

    private static BigInteger floorDivide(BigInteger dividend, BigInteger divisor) {
        return dividend.subtract(dividend.mod(divisor)).divide(divisor);
    }
}
