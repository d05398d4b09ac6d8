package io.tilefuse.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.Request;
import io.tilefuse.api.Result;
import io.tilefuse.api.Upload;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A scan that is too large for the cache goes past it, in arrays that are used again, and gives the same answers. */
class LargeScansTest {
    private static final String CUBE =
            "marray p in [0:99,0:149,0:129] values (float) mod(p[0] * 31 + p[1] * 17 + p[2] * p[0], 251)";

    private static Fixture roomy;
    private static Fixture tight;

    @BeforeAll
    static void open(@TempDir Path folder) {
        roomy = new Fixture(folder.resolve("roomy"), Settings.defaults().withReuseBytes(0));
        tight = new Fixture(
                folder.resolve("tight"), Settings.defaults().withReuseBytes(0).withCacheBytes(3 << 20));
        for (Fixture db : List.of(roomy, tight)) {
            db.store("cube", "FloatSet3", CUBE + " compression none");
            db.store(
                    "colours",
                    "RGBSet",
                    "marray p in [0:1499,0:1199] values {(char) p[0], (char) (p[0] * p[1]), (char) p[1]}");
        }
    }

    @AfterAll
    static void close() {
        roomy.close();
        tight.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "add_cells(c * c) from cube as c",
                "c[3:97,5:140,*:*] + 1 from cube as c",
                "(c * 2.5)[*:*,0:148,*:*] - shift(c, [0,-1,0])[*:*,0:148,*:*] from cube as c",
                "marray p in [0:149,0:129] values max_cells(c[*:*,p[0],p[1]]) from cube as c",
                "marray p in [0:149,0:129] values median_cells(c[*:*,p[0],p[1]]) from cube as c",
                "c - scale(c[0:9,*:*,*:*], [0:99,0:149,0:129]) from cube as c",
                "s.green from colours as s",
                "{s.blue, s.red} from colours as s",
                "encode(s, \"tiff\", \"{\\\"formatParameters\\\": {\\\"COMPRESS\\\": \\\"DEFLATE\\\"}}\") from colours as s"
            })
    void answersAsFromTheCache(String query) {
        assertThat(tight.ask("select " + query).equals(roomy.ask("select " + query)))
                .isTrue();
    }

    @Test
    void leavesTheCacheAsItWas(@TempDir Path folder) {
        try (Fixture db = new Fixture(folder, Settings.defaults())) {
            db.store("cube", "FloatSet3", CUBE);
        }
        try (Fixture db =
                new Fixture(folder, Settings.defaults().withReuseBytes(0).withCacheBytes(3 << 20))) {
            String scan = "explain analyze select add_cells(c * c) from cube as c";
            assertThat(db.ask(scan)).contains("tiles read: 18 (cache hits: 0)");
            assertThat(db.ask(scan)).contains("tiles read: 18 (cache hits: 0)");
            db.ask("select c[0:9,0:9,0:9] from cube as c");
            assertThat(db.ask(scan)).contains("tiles read: 18 (cache hits: 1)");
        }
    }

    /** Tiles that lie side by side are cut from one read of the upload. */
    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "GreySet; [-3:296,5:1004]; regular [0:6,0:29]",
                "GreySet; [0:1,0:149999]; regular [0:1,0:999]",
                "GreySet3; [0:29,0:49,0:199]; regular [0:7,0:15,0:15]",
                "GreySet; [0:299,0:999]; directional [0,10,200,299],[0,1,7,100,101,500,600,700,800,900,950,999]"
            })
    void storesAnUploadInAnyTiles(String type, String domain, String tiling, @TempDir Path folder) {
        byte[] bytes = new byte[300_000];
        new Random(1).nextBytes(bytes);
        try (Fixture db = new Fixture(folder, Settings.defaults().withCacheBytes(0))) {
            db.ask("create collection noise " + type);
            db.ask(Request.of(
                    "insert into noise values $1 tiling " + tiling,
                    Upload.of(bytes).asCells(domain, "char")));
            try (Result result = db.database.execute("select n from noise as n")) {
                assertThat(Arrays.mismatch(result.get(0).bytes(), bytes)).isEqualTo(-1);
            }
        }
    }

    /** H2 keeps a short BLOB in its row, and lists the pieces of a very long one in a piece of their own. */
    @ParameterizedTest
    @ValueSource(ints = {10, 262_100, 262_144, 40_000_000})
    void readsATileOfAnySizeFromTheFile(int cells, @TempDir Path folder) {
        byte[] bytes = new byte[cells];
        new Random(cells).nextBytes(bytes);
        String domain = "[0:" + (cells - 1) + "]";
        try (Fixture db = new Fixture(folder, Settings.defaults().withCacheBytes(0))) {
            db.ask("create collection noise GreySet1");
            db.ask(Request.of("insert into noise values $1 tiling regular " + domain, Upload.of(bytes)));
            try (Result result = db.database.execute("select n from noise as n")) {
                assertThat(Arrays.equals(result.get(0).bytes(), bytes)).isTrue();
            }
        }
    }
}
