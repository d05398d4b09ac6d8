package io.tilefuse.views.cut;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tilefuse.engine.cut.CutPlan;
import io.tilefuse.engine.view.ArrayView;
import io.tilefuse.formats.picture.Painter;
import io.tilefuse.formats.png.ColouredPng;
import io.tilefuse.jit.run.PrimitiveMethod;
import io.tilefuse.model.plan.Step;
import io.tilefuse.model.space.Sampling;
import io.tilefuse.views.maps.Pyramid;
import io.tilefuse.views.maps.TileGrid;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;

/** One level of a map, whose tiles a browser can draw. It serves while its view is open. */
public final class CutMap {
    /** Versions count within one database, and a browser may have seen another at this address before. */
    private static final UUID EPOCH = UUID.randomUUID();

    private final ArrayView view;
    private final Pyramid grid;
    private final int level;
    private final CutPlan cut;
    private final Supplier<Painter> painter;

    private CutMap(ArrayView view, Pyramid grid, int level, CutPlan cut, Supplier<Painter> painter) {
        this.view = view;
        this.grid = grid;
        this.level = level;
        this.cut = cut;
        this.painter = painter;
    }

    /** For an array's own grid. Empty if that has no such level, or if its plan cannot be cut or no cut pays. */
    public static Optional<CutMap> of(ArrayView view, Pyramid grid, int level, Supplier<Painter> painter) {
        return grid.has(level, 0, 0)
                ? grid.footprint(level, 0, 0)
                        .flatMap(first -> view.cut(first.sampling()))
                        .map(cut -> new CutMap(view, grid, level, cut, painter))
                : Optional.empty();
    }

    /** A name that two maps share only if they have the same pixels on every level. */
    public String picture() {
        return name(describe(0) + painter.get());
    }

    /** The same for the cells. It mostly outlasts a change of the numbers in the browser's part. */
    public String cells() {
        return name(cut.cellsName().orElseGet(() -> describe(level)) + cut.inputVaries());
    }

    private String describe(int someLevel) {
        return view.version() + grid.footprint(someLevel, 0, 0).orElseThrow().sampling();
    }

    private static String name(String description) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest((EPOCH + description).getBytes(UTF_8));
            return HexFormat.of().formatHex(digest, 0, 16);
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("every JVM has SHA-256", e);
        }
    }

    /** See {@link io.tilefuse.engine.cut.CutCosts#work}. */
    public double work() {
        return cut.costs().work();
    }

    /** Whether every engine gives the same bits. The last ones of a transcendental function may differ. */
    boolean isExact() {
        return cut.rest().program().steps().stream()
                .noneMatch(step -> step instanceof Step.Operation operation
                        && PrimitiveMethod.isTranscendental(operation.primitive()));
    }

    public boolean has(long column, long row) {
        return grid.has(level, column, row);
    }

    /** How many of a tile's rows show cells. */
    int rows(long column, long row) {
        return (int) sampling(column, row).shape().extent(0);
    }

    public BrowserKernel kernel() {
        return BrowserKernel.of(picture(), cells(), cut, painter.get(), view);
    }

    /** Writes what the {@link #kernel} takes in for a tile. */
    public void writeCells(long column, long row, OutputStream out) throws IOException {
        Sampling sampling = sampling(column, row);
        CellPacket.write(
                sampling.shape(),
                cut.cells().map(plan -> view.sample(plan, sampling).channels()).orElse(List.of()),
                cut.inputVaries(),
                out);
    }

    /** A tile as the server alone draws it, from the plan that is not cut. */
    public byte[] png(long column, long row) {
        int[] pixels = pixels(column, row, 0, rows(column, row));
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        try {
            ColouredPng.write(Arrays.copyOf(pixels, TileGrid.SIDE * TileGrid.SIDE), TileGrid.SIDE, png);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return png.toByteArray();
    }

    /** Some of those rows of it that show cells. They are transparent beside the array. */
    int[] pixels(long column, long row, int firstRow, int rows) {
        Sampling band = sampling(column, row).rows(firstRow, rows);
        int[] colours = painter.get().paint(view.sample(band));
        int columns = (int) band.shape().extent(1);
        int[] pixels = new int[rows * TileGrid.SIDE];
        for (int n = 0; n < rows; n++) {
            System.arraycopy(colours, n * columns, pixels, n * TileGrid.SIDE, columns);
        }
        return pixels;
    }

    private Sampling sampling(long column, long row) {
        return grid.footprint(level, column, row).orElseThrow().sampling();
    }
}
