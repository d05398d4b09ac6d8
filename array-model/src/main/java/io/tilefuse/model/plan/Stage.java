package io.tilefuse.model.plan;

import io.tilefuse.model.Atom;
import io.tilefuse.model.Domain;
import java.util.List;

/** A step of a plan. It makes a few arrays over one domain, and can make any region of them. Compared by identity. */
public sealed interface Stage permits Fragment, Gather {
    /** The box that the stage's loops run over. It starts at zero. */
    Domain space();

    /** The domain of the outputs. It starts at zero. */
    Domain domain();

    List<Atom> outputTypes();

    /** What the stage reads at places that follow from its loops. */
    List<Access> inputs();

    /** The part of the space that a region of the outputs is made from. */
    Domain spaceOf(Domain region);
}
