package io.tilefuse.benchmarks.data;

import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.tilefuse.benchmarks.rig.Embedded;
import io.tilefuse.benchmarks.rig.Question;
import io.tilefuse.benchmarks.rig.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JobTest {
    @Test
    void eachJobHasItsAnswerAndAnotherIsRefused(@TempDir Path folder) {
        Samples samples = new Samples(64);
        try (Embedded database = new Workspace(true, folder, Path.of("rasql")).open("jobs")) {
            samples.store(database);
            for (Job job : Job.values()) {
                Question right = job.on(samples);
                database.ask(right);
                Question wrong = new Question(right.query(), right.expected() * 1.0001, right.tolerance());
                assertThatIllegalStateException()
                        .isThrownBy(() -> database.ask(wrong))
                        .withMessageContaining("instead of");
            }
        }
    }
}
