package io.tilefuse.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.tilefuse.api.Cells;
import io.tilefuse.api.Element;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.Result;
import io.tilefuse.api.Session;
import io.tilefuse.client.Login;
import io.tilefuse.client.RemoteDatabase;
import io.tilefuse.server.ServerSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.YearMonth;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** The Java API below the driver, which must behave alike in this process and through a server. */
@ParameterizedClass
@ValueSource(booleans = {false, true})
@SuppressWarnings("NullAway.Init") // JUnit sets the fields.
class SessionTest {
    private static LoopbackServer served;

    @Parameter
    boolean remote;

    private Session session;

    @BeforeAll
    static void serve(@TempDir Path folder) throws IOException {
        served = LoopbackServer.in(folder, ServerSettings.defaults());
    }

    @AfterAll
    static void stop() {
        served.close();
    }

    @BeforeEach
    void connect() {
        session = remote
                ? RemoteDatabase.connect(Login.to("127.0.0.1", served.server().port()))
                        .session()
                : served.database().session();
    }

    private <T> T first(Function<Element, T> read, String query, Object... arguments) {
        try (Result result = session.execute(query, arguments)) {
            return read.apply(result.get(0));
        }
    }

    @Test
    void javaArraysGoInAndComeOutAndWritesNeedNoClosing() {
        session.execute("create collection kept FloatSet");
        long oid = session.execute("insert into kept values $1", Cells.of("[-1:0,5:6]", new float[] {1, 2, 3, .1f}))
                .get(0)
                .longValue();
        Cells cells = first(Element::cells, "select k * $1 from kept as k where oid(k) = $2", 2f, oid);
        assertThat(cells).hasToString("float [-1:0,5:6]");
        assertThat(cells.toFloats()).containsExactly(2, 4, 6, .2f);
        assertThat(cells.get(0, 5)).isEqualTo(6f);
        assertThatThrownBy(cells::toLongs).hasMessageContaining("no integers");
        assertThat(first(Element::doubleValue, "select max_cells($1)", cells)).isEqualTo(6);
        session.execute("drop collection kept");
        if (!remote) {
            assertThat(served.database().runner().running())
                    .noneMatch(query -> query.text().contains("kept"));
        }
    }

    @Test
    void scalarsAreExact() {
        assertThat(first(Element::doubleValue, "select 1f / 3f")).isEqualTo(1f / 3f);
        assertThat(first(Element::longValue, "select $1", Long.MAX_VALUE)).isEqualTo(Long.MAX_VALUE);
        assertThat(first(Element::value, "select 1 < 2")).isEqualTo(true);
        assertThat(first(Element::value, "select complex(1d, 2d)")).isEqualTo(Map.of("re", 1d, "im", 2d));
        assertThatThrownBy(() -> first(Element::longValue, "select 2.5")).hasMessage("2.5 is no long");
        assertThatThrownBy(() -> first(Element::doubleValue, "select <[0:0] 1>"))
                .hasMessageContaining("no single number");
    }

    @Test
    void whatIsMissingIsNeverZero() {
        String hole = "(marray x in [0:1] values case when x[0] = 1 then null else 7 end)[1]";
        assertThat(first(Element::value, "select " + hole)).isNull();
        assertThat(first(Element::doubleValue, "select " + hole)).isNaN();
        assertThatThrownBy(() -> first(Element::longValue, "select " + hole)).hasMessageContaining("missing");
        assertThat(first(Element::value, "select {2c, " + hole + "}")).hasToString("{0=2, 1=null}");
    }

    @Test
    void aMissingCellIsNeverTakenForItsMark() {
        String gaps = "marray x in [0:1] values case when x[0] = 1 then null else 7s end";
        Cells cells = first(Element::cells, "select " + gaps);
        assertThat(cells.toDoubles()).containsExactly(7, Double.NaN);
        assertThat(cells.toFloats()).containsExactly(7, Float.NaN);
        assertThat(cells.get(1)).isNull();
        assertThat(cells.toInts())
                .containsExactly(7, Integer.parseInt(cells.nodata().orElseThrow()));
        assertThatThrownBy(() -> session.execute("select avg_cells($1)", cells)).hasMessageContaining("coalesce");

        Cells bands = first(Element::cells, "select {<[0:1] 1f, 2f>, (" + gaps + ")}");
        assertThat(bands.get(1)).hasToString("{0=2.0, 1=null}");
        assertThat(bands.band("1")).isEqualTo(cells);
    }

    @Test
    void anImageGoesInWholeAndComesOutByBands() {
        Cells image = Cells.of("[0:1]", "(red char, nir ushort)", new byte[] {1, 2, 0, -1, -1, -1});
        Cells back = first(Element::cells, "select $1", image);
        assertThat(back).isEqualTo(image).hasSameHashCodeAs(image);
        assertThat(back.band("red").toInts()).containsExactly(1, 255);
        assertThat(back.band("nir"))
                .isEqualTo(Cells.of("[0:1]", new short[] {2, -1}).as("ushort"));
        assertThatThrownBy(() -> image.as("float")).hasMessageContaining("differ in size");
        assertThatThrownBy(() -> back.band("blue")).hasMessageContaining("no band blue");
        assertThatThrownBy(() -> Cells.of("[0:0]", new long[1]).toInts()).hasMessageContaining("toLongs");
    }

    @Test
    void elementsPrintAsWhatTheyAre() {
        assertThat(first(Element::toString, "select $1", YearMonth.of(2004, 2))).isEqualTo("2004-02");
        assertThat(first(Element::toString, "select <[0:1] 1f, 2f>")).isEqualTo("float [0:1]");
        assertThat(first(Element::toString, "select encode(<[0:1] 1f, 2f>, \"json\")"))
                .contains("json");
        assertThatThrownBy(() -> first(Element::text, "select <[0:1] 1f, 2f>")).hasMessageContaining("cells()");
    }

    @Test
    void anElementCanBeAskedForAgainOrPassedOver() {
        session.execute("create collection three GreySet1");
        List.of(1, 2, 3).forEach(n -> session.execute("insert into three values <[0:0] " + n + "c>"));
        try (Result result = session.execute("select t from three as t")) {
            assertThat(result.get(0).kind()).isEqualTo(result.get(0).kind());
            assertThat(result.get(2).cells().toInts()).containsExactly(3);
        }
        session.execute("drop collection three");
    }

    @Test
    void aClosedSessionRunsNothing() {
        session.close();
        assertThatThrownBy(() -> session.execute("select 1")).hasMessageContaining("10041");
    }

    @Test
    void mistakesNameTheirCauseAndTheirCaller() {
        RasqlException unknown = catchThrowableOfType(RasqlException.class, () -> session.execute("select a from a"));
        assertThat(unknown.number()).isEqualTo(RasqlException.UNKNOWN_COLLECTION);
        assertThat(unknown.getStackTrace())
                .anyMatch(frame -> frame.getClassName().endsWith("SessionTest"));
        assertThatThrownBy(() -> session.execute("select $1", new float[2])).hasMessageContaining("Cells.of");
        assertThatThrownBy(() -> Cells.of("[0:2]", new int[2])).hasMessageContaining("inclusive");
        assertThatThrownBy(() -> Cells.of("0:1", new int[2])).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> session.execute("select decode($1)", Path.of("absent.png")))
                .isInstanceOf(RasqlException.class)
                .hasMessageContaining("no such file");
        assertThatThrownBy(() -> first(Element::cells, "select marray x in [0:99999,0:99999] values 1c"))
                .isInstanceOf(RasqlException.class)
                .hasMessageContaining("too large");
    }
}
