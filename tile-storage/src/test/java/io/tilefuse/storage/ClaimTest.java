package io.tilefuse.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.storage.contract.Change;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** The inner write of each test runs while the outer one is under way. */
class ClaimTest extends StoreFixture {
    private static final Claim SOME = Claim.someArraysOf("c");

    private void write(Claim claim, Consumer<Change> work) {
        Runnable waiting = () -> {
            throw new IllegalStateException("waits for its turn");
        };
        store.write(claim, waiting, change -> {
            work.accept(change);
            return true;
        });
    }

    private static Consumer<Change> register(String key, String value) {
        return change -> change.register(key, Optional.of(value));
    }

    @Test
    void writesToDifferentArraysDoNotWait() {
        write(SOME, register("outer", "").andThen(change -> write(SOME, register("inner", ""))));
        assertThat(store.registry()).containsOnlyKeys("outer", "inner");
    }

    @Test
    void othersWaitForAClaimOnAll() {
        assertThatThrownBy(() -> write(Claim.allOf("c"), change -> write(SOME, register("inner", ""))))
                .hasMessage("waits for its turn");
    }

    @Test
    void aLoserRunsAgainWhileOthersWait() {
        AtomicInteger runs = new AtomicInteger();
        write(SOME, register("key", "outer").andThen(change -> {
            if (runs.incrementAndGet() == 1) {
                write(SOME, register("key", "inner"));
            } else {
                assertThatThrownBy(() -> write(SOME, register("key", "late"))).hasMessage("waits for its turn");
            }
        }));
        assertThat(runs).hasValue(2);
        assertThat(store.registry()).containsEntry("key", "outer");
    }
}
