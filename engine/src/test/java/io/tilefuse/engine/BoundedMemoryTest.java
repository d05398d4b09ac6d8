package io.tilefuse.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.Result;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** With next to no memory, results come in many slabs and intermediates are spilled, and the answers stay the same. */
class BoundedMemoryTest {
    private static final List<String> QUERIES = List.of(
            "select a * 2 from field as a",
            "select encode((char)a, \"png\") from field as a",
            "select scale(a, [0:700,0:90]) from field as a",
            "select marray p in sdom(a) values a[p] - max_cells(a[*:*,p[1]]) from field as a",
            "select marray p in [0:1199,0:999] values condense max over q in [0:1,0:1] using sqrt(a)[p[0] + q[0], p[1] + q[1]] from field as a",
            "select sort a[3,*:*] along 0 as i by a[3,i] from field as a");

    @Test
    void answersDoNotDependOnMemory(@TempDir Path folder) {
        List<byte[]> roomy;
        try (Fixture db = new Fixture(folder, Settings.defaults())) {
            db.store("field", "FloatSet", "marray x in [0:1199,0:999] values (float)mod(x[0] * x[1] + x[1], 251)");
            roomy = answers(db);
        }
        try (Fixture db =
                new Fixture(folder, Settings.defaults().withQueryBytes(3000).withCacheBytes(8 << 20))) {
            List<byte[]> cramped = answers(db);
            for (int n = 0; n < QUERIES.size(); n++) {
                assertThat(Arrays.mismatch(cramped.get(n), roomy.get(n)))
                        .as(QUERIES.get(n))
                        .isEqualTo(-1);
            }
        }
    }

    private static List<byte[]> answers(Fixture db) {
        return QUERIES.stream()
                .map(query -> {
                    try (Result result = db.database.execute(query)) {
                        return result.get(0).bytes();
                    }
                })
                .toList();
    }
}
