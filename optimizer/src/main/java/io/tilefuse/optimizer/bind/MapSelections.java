package io.tilefuse.optimizer.bind;

import io.tilefuse.grammar.syntax.Criterion;
import io.tilefuse.optimizer.value.Cells;
import java.util.List;

/** The criteria of {@code sel} that concern both axes of a map. */
record MapSelections(Binder binder, Cells array) {
    static boolean takes(Cells array, Criterion criterion) {
        return false;
    }

    Cells select(List<Criterion> criteria) {
        return array;
    }
}
