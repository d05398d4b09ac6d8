package io.tilefuse.model.plan;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.remap.Remapper;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tree.Blend;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes maps from one grid to another. A fragment computes the source's cells, and this stage blends them.
 *
 * <p>The values and the outputs have the <em>lanes</em> first, such as time, and then their map's rows and columns. The space
 * is that of the outputs, with the source's rows and columns at its end.
 */
public final class Remap implements Stage {
    private static final long serialVersionUID = 1;

    private final Domain space;
    private final Domain domain;
    private final Blend blend;
    private final List<Access> values;

    /** Made when first asked for. Threads that race make equal ones. */
    private transient volatile @Nullable Remapper remapper;

    /** There is an output for each of the values. */
    public Remap(Domain space, Domain domain, Blend blend, List<Access> values) {
        this.space = space;
        this.domain = domain;
        this.blend = blend;
        this.values = List.copyOf(values);
    }

    public Blend blend() {
        return blend;
    }

    public Remapper remapper() {
        Remapper known = remapper;
        if (known == null) {
            known = blend.remapping().open();
            remapper = known;
        }
        return known;
    }

    /** The rows and columns of a region of the outputs. */
    public Domain mapOf(Domain region) {
        return region.select(List.of(kept() - 2, kept() - 1));
    }

    /** A box with other rows and columns as its last two axes. */
    public static Domain withMap(Domain box, Domain map) {
        int rows = box.dimension() - 2;
        return box.with(rows, map.lo(0), map.hi(0)).with(rows + 1, map.lo(1), map.hi(1));
    }

    @Override
    public Domain space() {
        return space;
    }

    @Override
    public Domain domain() {
        return domain;
    }

    @Override
    public List<Atom> outputTypes() {
        return supplies().stream().map(Supply::type).toList();
    }

    @Override
    public List<Access> inputs() {
        return values;
    }

    @Override
    public boolean condenses() {
        return false;
    }

    @Override
    public Domain spaceOf(Domain region) {
        return withMap(Stage.super.spaceOf(region), remapper().span(mapOf(region)));
    }

    /** Those of the source. */
    @Override
    public long points(Domain part) {
        return part.with(kept() - 2, 0, 0).with(kept() - 1, 0, 0).cells();
    }

    @Override
    public <R> R accept(StageVisitor<R> visitor) {
        return visitor.remap(this);
    }
}
