package io.tilefuse.binder.warp;

import io.tilefuse.geometry.curvilinear.MeshCells;
import io.tilefuse.geometry.curvilinear.MeshSpot;
import io.tilefuse.geometry.curvilinear.SpherePolygon;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.mesh.SpherePoint;
import io.tilefuse.model.remap.Remapper;
import io.tilefuse.model.remap.TapTable;
import io.tilefuse.model.space.Domain;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Tells where the taps of a warp lie whose source is a curvilinear grid. They are found one cell of the target at a time. */
final class MeshTaps implements Remapper {
    private static final int PROBES = 9;

    /** Less than this share of the smaller cell comes from rounding. A cell counts in full for a maximum or a mode. */
    private static final double SLIVER = 1e-9;

    private static final double WIDE_SLIVER = 1e-4;

    private final GridPair pair;
    private final MeshCells cells;
    private final Resampling method;
    private final TargetPatches patches;
    private final double density;

    MeshTaps(GridPair pair, MeshCells cells, Resampling method) {
        this.pair = pair;
        this.cells = cells;
        this.method = method;
        this.patches = new TargetPatches(pair);
        this.density = measureDensity();
    }

    @Override
    public double density() {
        return density;
    }

    /** The median over those of some cells of the target that lie on the source. */
    private double measureDensity() {
        Domain all = pair.target().cells();
        double[] found = IntStream.range(0, PROBES * PROBES)
                .mapToDouble(n -> cellsUnder(
                        (2L * (n / PROBES) + 1) * all.extent(0) / (2 * PROBES),
                        (2L * (n % PROBES) + 1) * all.extent(1) / (2 * PROBES)))
                .filter(Double::isFinite)
                .sorted()
                .toArray();
        double most = (double) pair.source().cells().cells();
        return Math.min(most, found.length == 0 ? most / (double) all.cells() : found[found.length / 2]);
    }

    private double cellsUnder(long row, long column) {
        SpherePoint centre = pair.centreOnGlobe(row, column);
        int cell = centre == null ? -1 : cells.find(centre);
        return cell < 0
                ? Double.NaN
                : patches.of(row, column).stream()
                                .mapToDouble(patch -> Math.abs(patch.signedArea()))
                                .sum()
                        / cells.cell(cell).area();
    }

    /** Nothing short of finding the taps tells which cells lie under a box. */
    @Override
    public Domain span(Domain box) {
        return pair.source().cells();
    }

    @Override
    public List<SourcePart> parts(Domain box, long most) {
        TapTable.TapWriter writer = new TapTable.TapWriter((int) box.cells(), (int) box.cells());
        for (long row = box.lo(0); row <= box.hi(0); row++) {
            for (long column = box.lo(1); column <= box.hi(1); column++) {
                StopSignal.check();
                if (method.curve().isPresent()) {
                    interpolate(pair.centreOnGlobe(row, column), writer);
                } else {
                    overlap(patches.of(row, column), writer);
                }
                writer.endTarget();
            }
        }
        TapTable all = writer.table();
        int width = cells.window().columns();
        Reach reach = new Reach();
        for (int tap = 0; tap < all.starts()[all.targets()]; tap++) {
            int cell = all.cells()[tap] >> 1;
            reach.addRow(cell / width);
            reach.addColumns(cell % width, cell % width);
        }
        return reach.parts(most, part -> within(part, all, width));
    }

    private void interpolate(@Nullable SpherePoint centre, TapTable.TapWriter writer) {
        int under = centre == null ? -1 : cells.find(centre);
        if (centre == null || under < 0) {
            return;
        }
        MeshSpot.WeightVisitor taps = (cell, weight) -> writer.add(cell, cell == under, weight);
        switch (method.radius()) {
            case 0 -> taps.visit(under, 1);
            case 1 -> new MeshSpot(cells, under, centre).bilinear(taps);
            default ->
                new MeshSpot(cells, under, centre).weighted(method.curve().orElseThrow(), method.radius(), taps);
        }
    }

    private void overlap(List<SpherePolygon> outlines, TapTable.TapWriter writer) {
        double sliver = method.statistic() == null ? SLIVER : WIDE_SLIVER;
        Map<Integer, Double> areas = new LinkedHashMap<>();
        for (SpherePolygon patch : outlines) {
            double whole = Math.abs(patch.signedArea());
            cells.forEachMeeting(patch.cap(), cell -> {
                double area = cell.overlap(patch);
                if (area > 0 && area > sliver * Math.min(whole, cell.area())) {
                    areas.merge(cell.number(), area, Double::sum);
                }
            });
            StopSignal.check();
        }
        areas.forEach((cell, area) -> writer.add(cell, false, area));
    }

    /** Those of the taps in the whole source that lie in a part of it. */
    private static TapTable within(Domain part, TapTable all, int width) {
        TapTable.TapWriter writer = new TapTable.TapWriter(all.targets(), all.targets());
        for (int target = 0; target < all.targets(); target++) {
            for (int tap = all.starts()[target]; tap < all.starts()[target + 1]; tap++) {
                long row = (all.cells()[tap] >> 1) / width - part.lo(0);
                long column = (all.cells()[tap] >> 1) % width - part.lo(1);
                if (row >= 0 && row < part.extent(0) && column >= 0 && column < part.extent(1)) {
                    writer.add((int) (row * part.extent(1) + column), all.cells()[tap] % 2 == 1, all.weights()[tap]);
                }
            }
            writer.endTarget();
        }
        return writer.table();
    }
}
