package io.tilefuse.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.tilefuse.api.RasqlException;
import io.tilefuse.api.Result;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A cell of {@code p} or {@code c} spells its own coordinates. {@code h} is 1 but for its second row, a hole. */
class ClipTest {
    private static final String FROM = " from planes as p, cubes as c, gaps as h";

    @SuppressWarnings("NullAway.Init")
    private static Database database;

    @BeforeAll
    static void store(@TempDir Path folder) {
        database = Database.open(folder);
        """
        create collection planes LongSet
        insert into planes values marray x in [1:6,1:6] values x[0] * 10 + x[1] tiling aligned [0:1,0:2] tile size 24
        create collection cubes LongSet3
        insert into cubes values marray x in [1:5,1:5,1:5] values x[0] * 100 + x[1] * 10 + x[2]
        create collection gaps LongSet
        insert into gaps values <[0:0,0:2] 1,1,1>
        update gaps as g set g assign <[2:2,0:2] 1,1,1>
        """.lines().forEach(statement -> database.execute(statement).close());
    }

    @AfterAll
    static void close() {
        database.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            clip(p, polygon((1 1, 3 1, 3 3)))                          | [1:3,1:3] | {11,0,0},{21,22,0},{31,32,33}
            clip(p null values [-7], polygon((5 5, 9 5, 9 9)))         | [5:6,5:6] | {55,-7},{65,66}
            clip(p, multipolygon(((1 1, 1 2)), ((2 3, 2 3)), ((8 8, 9 9)))) | [1:2,1:3] | {11,12,0},{0,0,23}
            clip(p, linestring(2 4, 2 7, 4 5))                         | [0:5]     | 24,25,26,0,36,45
            clip(p, linestring(3 3, 3 3))                              | [0:0]     | 33
            clip(p, linestring(6 6, 1 1))[2:3]                         | [2:3]     | 44,33
            clip(p, linestring(1 0, 2 2)) with coordinates             | [0:2]     | "1 0 0","1 1 11","2 2 22"
            clip({p, p + 1} null values [9], linestring(0 1, 1 1)) with coordinates | [0:1] | "0 1 9 9","1 1 11 12"
            clip(c[*:*,2:3,*:*], curtain(projection(0,2), linestring(1 4, 2 5))) | [1:2,2:3,4:5] | {{124,0},{134,0}},{{0,225},{0,235}}
            clip(c[*:*,2:2,*:*], curtain(projection(2,0), polygon((4 1, 5 1, 5 2)))) | [1:2,2:2,4:5] | {{124,125}},{{0,225}}
            clip(c, corridor(projection(1,2), linestring(1 3 1, 3 5 1), polygon((3 1, 4 1, 4 2)))) | [0:2,3:4,1:2] | {{131,0},{141,142}},{{241,0},{251,252}},{{351,0},{0,0}}
            clip(c, corridor(projection(0,1), linestring(1 1 5, 4 2 1, 2 2 2), linestring(1 1, 1 2), discrete)) | [0:2,1:1,1:2] | {{115,125}},{{421,431}},{{222,232}}
            clip(p, subspace(5 1, 1 3))                                | [1:5]     | 13,23,32,42,51
            clip(p, subspace(1 8, 3 3))                                | [3:6]     | 33,34,25,26
            clip(c, subspace(1 1 4, 3 1 5, 1 3 5))                     | [1:3,1:3] | {114,125,135},{215,225,0},{315,0,0}
            clip(c, subspace(1 1 1, 3 3 1, 1 1 2))                     | [1:3,1:2] | {111,112},{221,222},{331,332}
            clip(h, polygon((0 0, 2 0, 2 2))) + 5                      | [0:2,0:2] | {6,5,5},{0,0,5},{6,6,6}
            clip(h, linestring(0 0, 3 0)) + 5                          | [0:3]     | 6,0,6,5
            marray i in [1:3] values add_cells(clip(p, linestring(1 1, 1 (i)))) | [1:3] | 11,23,36
            marray i in [1:2] values add_cells(clip(c[i,*:*,*:*], polygon((1 1, 2 1, 2 2)))) | [1:2] | 354,654
            marray i in [0:1] values add_cells(clip(shift(p, [i,0]), polygon((2 1, 2 2)))) | [0:1] | 43,23
            """)
    void answers(String expression, String domain, String cells) {
        assertThat(select("sdom(" + expression + ")")).isEqualTo(domain);
        assertThat(select("encode(" + expression + ", \"csv\")")).isEqualTo(cells);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            clip(p, polygon((1 1, 2.5 1, 3 3)))                                              | 410
            clip(p, linestring(1 1))                                                         | 500
            clip(p, subspace(1 1, 1 1))                                                      | 500
            clip(p, linestring(1 1, 2 2 2))                                                  | 503
            clip(c, linestring(1 1, 2 2))                                                    | 507
            clip(c, polygon((1 1, 3 1, 3 3)))                                                | 507
            clip(c, subspace(1 1, 2 2))                                                      | 509
            clip(p, subspace(1 1, 3 1, 3 3))                                                 | 515
            clip(p, subspace(0 1, 1 0))                                                      | 518
            clip(c, curtain(projection(0,1), linestring(7 7, 9 9)))                          | 518
            clip(c, corridor(projection(0,1), linestring(1 1 6, 1 1 9), polygon((1 1, 2 2)))) | 518
            clip(p, polygon((7 7, 9 7, 9 9)))                                                | 522
            clip(p, polygon((1 1, 6 1, 6 6), (3 2, 2 5, 5 2)))                               | 523
            clip(c, curtain(projection(1,1), polygon((1 1, 2 2))))                           | 524
            clip(c, curtain(projection(0,3), polygon((1 1, 2 2))))                           | 524
            clip(c, corridor(projection(0,1), linestring(3 3 1, 3 3 2), polygon((1 1, 2 2)))) | 527
            clip(p, polygon((1 1, 3 1, 3 3))) with coordinates                               | 403
            clip(clip(p, linestring(1 1, 2 2)) with coordinates, linestring(0, 1)) with coordinates | 10008
            clip(p, linestring(1 1, 1 2000000000))                                           | 10002
            """)
    void refuses(String expression, int number) {
        assertThatExceptionOfType(RasqlException.class)
                .isThrownBy(() -> select(expression))
                .extracting(RasqlException::number)
                .isEqualTo(number);
    }

    @Test
    void coordinatesAreBandsAsWideAsTheyNeed() {
        String line =
                "clip(shift(p, [0,(int64)65536 * 65536]), linestring(1 ((int64)65536 * 65536 + 1), 2 ((int64)65536 * 65536 + 1)))";
        try (Result result = database.execute("select " + line + " with coordinates" + FROM)) {
            assertThat(result.get(0).cellType()).hasValue("(d1 long, d2 int64, value long)");
        }
    }

    @Test
    void aWindowOfAHugePolygonCostsOnlyItself() {
        String huge = "marray x in [0:999999999,0:999999999] values 1c";
        String clipped = "clip(" + huge + ", polygon((0 0, 999999999 0, 999999999 999999999)))";
        assertThat(select("add_cells(" + clipped + "[500000000:500000099,500000000:500000099])"))
                .isEqualTo("5050");
    }

    private static String select(String expression) {
        try (Result result = database.execute("select " + expression + FROM)) {
            return result.get(0).text();
        }
    }
}
