package io.tilefuse.storage.jdbc;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/** The ids that will be garbage once a transaction commits. Which those are depends on how each statement ends. */
final class GarbageLedger {
    private final List<IdRange> garbage = new ArrayList<>();
    private LongStream.Builder taken = LongStream.builder();
    private LongStream.Builder retired = LongStream.builder();

    void take(long id) {
        taken.add(id);
    }

    void retire(long id) {
        retired.add(id);
    }

    void keep() {
        settle(retired);
    }

    void undo() {
        settle(taken);
    }

    private void settle(LongStream.Builder lost) {
        garbage.addAll(IdRange.covering(lost.build()));
        taken = LongStream.builder();
        retired = LongStream.builder();
    }

    List<IdRange> garbage() {
        return garbage;
    }
}
