package io.tilefuse.model.plan;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.space.Domain;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/** A step of a plan. It makes a few arrays over one domain, and can make any region of them. Compared by identity. */
public sealed interface Stage extends Serializable permits Fragment, Gather, Ranking, Remap, Scan {
    /** The box that the stage's loops run over. It starts at zero. */
    Domain space();

    /** The domain of the outputs. It starts at zero. */
    Domain domain();

    List<Atom> outputTypes();

    /** What the stage reads at places that follow from its loops. */
    List<Access> inputs();

    <R> R accept(StageVisitor<R> visitor);

    /** All that the stage reads: the supplies of its inputs, in order, and then any others. */
    default List<Supply> supplies() {
        return inputs().stream().map(Access::supply).toList();
    }

    /** This stage, if it is a fragment. It is for short cuts that need a program, and that any other stage goes without. */
    default Optional<Fragment> asFragment() {
        return Optional.empty();
    }

    /** How many of the space's first axes are those of the outputs. The others are condensed. */
    default int kept() {
        return domain().dimension();
    }

    /** Whether several points may go into one cell of the outputs. */
    default boolean condenses() {
        return kept() < Math.max(space().dimension(), domain().dimension());
    }

    default Optional<Grouping> grouping() {
        return Optional.empty();
    }

    /** The part of the space that a region of the outputs is made from. */
    default Domain spaceOf(Domain region) {
        Domain part = space();
        for (int axis = 0; axis < kept(); axis++) {
            part = part.with(axis, region.lo(axis), region.hi(axis));
        }
        return grouping().isPresent() ? grouping().get().narrowed(part) : part;
    }

    /** At most how many points are visited in a part of the space. */
    default long points(Domain part) {
        return grouping().isPresent()
                ? part.with(grouping().get().groupAxis(), 0, 0).cells()
                : part.cells();
    }
}
