package io.tilefuse.ogc.wcps;

import io.tilefuse.ogc.algebra.AxisSubset;
import io.tilefuse.ogc.algebra.WcpsTerm;
import java.util.List;

/** Subsets that are not yet applied to a coverage, such as {@code [i(0:9), j(5)]}. */
record SubsetListTerm(List<AxisSubset> subsets) implements WcpsTerm {
    @Override
    public String describe() {
        return "a subset";
    }
}
