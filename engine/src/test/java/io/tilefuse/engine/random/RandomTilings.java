package io.tilefuse.engine.random;

import io.tilefuse.engine.random.model.Box;
import io.tilefuse.engine.random.model.ModelValue;
import java.util.List;
import java.util.TreeSet;

/** Random {@code tiling} clauses, none of which makes more than some dozens of tiles. */
record RandomTilings(Dice dice) {
    String clauseFor(ModelValue array) {
        Box box = array.box();
        int pieces = box.axes() > 2 ? 2 : 5;
        Box tile = new RandomSamples(dice)
                .boxOf(Box.point(box.axes(), axis -> 1 + box.extent(axis) / dice.between(1, pieces)));
        String size = " tile size " + (long) tile.cells() * array.type().bytes();
        return " tiling "
                + switch (dice.below(6)) {
                    case 0 -> "regular " + tile;
                    case 1 -> "aligned " + tile + size;
                    case 2 ->
                        "aligned [" + Term.list(box.axes(), axis -> dice.of("0:*", "0:" + tile.extent(axis))) + "]"
                                + size;
                    case 3 -> "directional " + Term.list(box.axes(), axis -> cuts(box, axis));
                    case 4 -> "area of interest " + areas(box) + dice.of("", " with no_limit", " with regroup", size);
                    default -> "statistic " + areas(box) + dice.of("", size + " border threshold 2");
                };
    }

    private String cuts(Box box, int axis) {
        TreeSet<Long> cuts = new TreeSet<>(List.of(box.low(axis), box.high(axis)));
        cuts.add(dice.between(box.low(axis), box.high(axis)));
        return cuts.size() < 3 ? "[*]" : cuts.toString();
    }

    private String areas(Box box) {
        RandomSamples samples = new RandomSamples(dice);
        return Term.list(
                1 + dice.below(2),
                area -> samples.within(box, Box.point(box.axes(), axis -> dice.between(1, box.extent(axis)))));
    }
}
