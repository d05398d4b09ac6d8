package io.tilefuse.engine.schedule;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class BriefStatementGateTest {
    private final AtomicLong clock = new AtomicLong();
    private final BriefStatementGate entrance = new BriefStatementGate(1, clock::get);

    /** Fails where another would have to wait. */
    private void enterAtOnce() {
        entrance.enter(() -> true, () -> {
                    throw new IllegalStateException("full");
                })
                .close();
    }

    private void assertFull() {
        assertThatThrownBy(this::enterAtOnce).hasMessage("full");
    }

    private void assertRoom() {
        assertThatCode(this::enterAtOnce).doesNotThrowAnyException();
    }

    @Test
    void aPlaceIsTakenUntilItsCallEnds() {
        Ticket.Call call = entrance.enter(() -> true, () -> {});
        assertFull();
        call.close();
        assertRoom();
    }

    @Test
    void aStatementThatProvesLongMakesRoom() {
        AtomicBoolean brief = new AtomicBoolean(true);
        entrance.enter(brief::get, () -> {});
        assertFull();
        brief.set(false);
        assertRoom();
    }

    @Test
    void nobodyStaysForEver() {
        entrance.enter(() -> true, () -> {});
        clock.set(BriefStatementGate.MOST_STAY_NANOS);
        assertFull();
        clock.incrementAndGet();
        assertRoom();
    }

    @Test
    void aThreadThatWaitsIsInNobodysWay() throws InterruptedException {
        Semaphore commit = new Semaphore(0);
        Thread writer = new Thread(() -> {
            entrance.enter(() -> true, () -> {});
            commit.acquireUninterruptibly();
        });
        writer.start();
        while (writer.getState() != Thread.State.WAITING) {
            Thread.yield();
        }
        assertRoom();
        commit.release();
        writer.join();
    }
}
