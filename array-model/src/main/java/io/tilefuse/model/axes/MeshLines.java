package io.tilefuse.model.axes;

import io.tilefuse.model.mesh.Mesh;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The coordinates of one axis of a curvilinear grid: a row of a mesh for each step, or a column. So they follow trims, flips
 * and picks as any others do. It takes both axes to tell a place, and {@link MeshAxes} puts them together.
 */
public final class MeshLines implements Coordinates {
    private static final long serialVersionUID = 1;

    /** For {@link #crossing}, of lines that are {@linkplain #astray astray}. */
    private static final int ASTRAY = -2;

    private final Mesh mesh;
    private final boolean areRows;
    private final int[] lines;
    private final int crossing;
    private final @Nullable Coordinates own;

    private MeshLines(Mesh mesh, boolean areRows, int[] lines, int crossing, @Nullable Coordinates own) {
        this.mesh = mesh;
        this.areRows = areRows;
        this.lines = lines;
        this.crossing = crossing;
        this.own = own;
    }

    /** All the rows, or all the columns. */
    static MeshLines of(Mesh mesh, boolean areRows, Optional<Coordinates> own) {
        int count = areRows ? mesh.outline().rows() : mesh.outline().columns();
        return new MeshLines(mesh, areRows, IntStream.range(0, count).toArray(), -1, own.orElse(null));
    }

    Mesh mesh() {
        return mesh;
    }

    boolean areRows() {
        return areRows;
    }

    int[] lines() {
        return lines;
    }

    /** The line at which the other axis was sliced, which makes this one a section. Otherwise negative. */
    int crossing() {
        return crossing;
    }

    MeshLines crossing(int line) {
        return isAstray() ? this : new MeshLines(mesh, areRows, lines, line, own);
    }

    /**
     * For a stencil's result, whose cells each come from several lines. It has no places, and must not take those of a
     * further term of the stencil, as an axis without lines would.
     */
    public MeshLines astray() {
        return crossing(ASTRAY);
    }

    boolean isAstray() {
        return crossing == ASTRAY;
    }

    /** The coordinates that the axis has beside its places, such as a model's numbers for its rows. */
    public Optional<Coordinates> own() {
        return Optional.ofNullable(own);
    }

    /** These lines with other coordinates of their own, unless those are lines themselves. */
    public MeshLines beside(Coordinates others) {
        return others instanceof MeshLines ? this : new MeshLines(mesh, areRows, lines, crossing, others);
    }

    /** For the result of combining two arrays. It is a section only if the other is the same one, or none. */
    public MeshLines sharedWith(MeshLines others) {
        if (others.isAstray()) {
            return astray();
        }
        return others.crossing < 0 || others.crossing == crossing
                ? this
                : crossing(crossing < 0 ? others.crossing : -1);
    }

    /** Whether both are as many rows, or as many columns, of one mesh, and have no coordinates of their own. */
    public boolean isBareWindowLike(MeshLines others) {
        return own == null
                && others.own == null
                && areRows == others.areRows
                && size() == others.size()
                && mesh.matches(others.mesh);
    }

    @Override
    public long size() {
        return lines.length;
    }

    @Override
    public String spell(long offset) {
        return own == null ? Integer.toString(lines[(int) offset]) : own.spell(offset);
    }

    @Override
    public String describe() {
        return "%d %s of a curvilinear grid".formatted(size(), areRows ? "rows" : "columns");
    }

    @Override
    public MeshLines pick(long count, LongUnaryOperator offsets) {
        int[] picked = Coordinates.listing(count)
                .map(offsets)
                .mapToInt(n -> lines[(int) n])
                .toArray();
        return new MeshLines(mesh, areRows, picked, crossing, own == null ? null : own.pick(count, offsets));
    }

    @Override
    public Optional<Coordinates> followedBy(Coordinates others) {
        Optional<Coordinates> theirs = others instanceof MeshLines next ? next.own() : Optional.of(others);
        Optional<Coordinates> joined = own().flatMap(ours -> theirs.flatMap(ours::followedBy));
        if (others instanceof MeshLines next
                && areRows == next.areRows
                && crossing == next.crossing
                && mesh.matches(next.mesh)) {
            int[] both = IntStream.concat(IntStream.of(lines), IntStream.of(next.lines))
                    .toArray();
            return Optional.of(new MeshLines(mesh, areRows, both, crossing, joined.orElse(null)));
        }
        return joined;
    }

    @Override
    public boolean matches(Coordinates others) {
        return others instanceof MeshLines that
                && areRows == that.areRows
                && Arrays.equals(lines, that.lines)
                && mesh.matches(that.mesh);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof MeshLines that
                && mesh.equals(that.mesh)
                && areRows == that.areRows
                && crossing == that.crossing
                && Arrays.equals(lines, that.lines)
                && Objects.equals(own, that.own);
    }

    @Override
    public int hashCode() {
        return Objects.hash(mesh, Arrays.hashCode(lines));
    }

    @Override
    public String toString() {
        return describe();
    }
}
