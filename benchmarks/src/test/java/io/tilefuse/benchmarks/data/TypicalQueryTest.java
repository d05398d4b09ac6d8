package io.tilefuse.benchmarks.data;

import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.tilefuse.benchmarks.rig.BenchmarkSetup;
import io.tilefuse.benchmarks.rig.CheckedQuery;
import io.tilefuse.benchmarks.rig.EmbeddedDatabase;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TypicalQueryTest {
    @Test
    void eachJobHasItsAnswerAndAnotherIsRefused(@TempDir Path folder) {
        SampleArrays samples = new SampleArrays(64);
        try (EmbeddedDatabase database = new BenchmarkSetup(true, folder, Path.of("rasql")).open("jobs")) {
            samples.store(database);
            for (TypicalQuery job : TypicalQuery.values()) {
                CheckedQuery right = job.on(samples);
                database.ask(right);
                CheckedQuery wrong = new CheckedQuery(right.query(), right.expected() * 1.0001, right.tolerance());
                assertThatIllegalStateException()
                        .isThrownBy(() -> database.ask(wrong))
                        .withMessageContaining("instead of");
            }
        }
    }
}
