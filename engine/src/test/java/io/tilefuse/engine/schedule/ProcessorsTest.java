package io.tilefuse.engine.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.Request;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProcessorsTest {
    private final Scheduler scheduler = new Scheduler(Scheduler.Limits.ofThreads(2));

    @Test
    void aStallDoesNotMakeABriefStatementLong() {
        try (Ticket ticket = scheduler.start(Request.of("select 1"))) {
            assertThat(ticket.staysBrief(Duration.ofSeconds(5).toNanos())).isTrue();
            long stepsLeft = Stream.generate(() -> ticket.staysBrief(5_000_000))
                    .takeWhile(brief -> brief)
                    .limit(100)
                    .count();
            assertThat(stepsLeft).isBetween(1L, 5L);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "2, false, 0, 3",
        "2, true, 2, 1",
        "2, true, 30, 2",
        "1, true, 1, 1",
        "8, true, 2, 7",
        "1, false, 0, 2",
        "32, false, 0, 48"
    })
    void aProcessorIsLeftToBriefStatementsUnlessLongOnesPileUp(int count, boolean brief, int waiting, int limit) {
        assertThat(Processors.limit(count, brief, waiting)).isEqualTo(limit);
    }
}
