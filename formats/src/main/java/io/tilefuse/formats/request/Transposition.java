package io.tilefuse.formats.request;

import io.tilefuse.model.space.Domain;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The option {@code transpose}. */
final class Transposition {
    private Transposition() {}

    /** The list, which has an item per axis, with the two axes that the option names exchanged. */
    static List<Integer> apply(Options options, List<Integer> axes) {
        if (!options.has("transpose")) {
            return axes;
        }
        List<Integer> pair = options.integers("transpose", 0, Domain.MOST_AXES);
        if (pair.size() != 2 || pair.get(0).equals(pair.get(1)) || Collections.max(pair) >= axes.size()) {
            throw options.invalid("transpose", "two different axes of the array's " + axes.size() + ", counted from 0");
        }
        List<Integer> exchanged = new ArrayList<>(axes);
        Collections.swap(exchanged, pair.get(0), pair.get(1));
        return List.copyOf(exchanged);
    }
}
