package io.tilefuse.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.api.Element;
import io.tilefuse.api.ExportFormat;
import io.tilefuse.api.FileAccess;
import io.tilefuse.api.Request;
import io.tilefuse.api.Result;
import io.tilefuse.api.Upload;
import io.tilefuse.engine.schedule.RunningQuery;
import io.tilefuse.grammar.syntax.SyntaxTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DatabaseTest {
    @TempDir
    Path folder;

    private Fixture db;

    @BeforeEach
    void open() {
        db = new Fixture(folder.resolve("db"), Settings.defaults());
    }

    @AfterEach
    void close() {
        db.close();
    }

    @Test
    void whatIsStoredIsThereAfterReopening() {
        db.ask("create collection c ShortSet1");
        Upload cells = Upload.of(new byte[] {1, 0, -1, -1}).asCells("[5:6]", "ShortString");
        assertThat(db.ask(Request.of("insert into c values $1").withArguments(List.of(cells))))
                .isEqualTo("513");
        close();
        open();
        assertThat(db.ask("select csv(c[5:6]) from c")).isEqualTo("1,-1");
    }

    @Test
    void aResultKeepsItsSnapshot() {
        db.store("c", "GreySet1", "<[0:1] 1c,2c>");
        try (Result before = db.database.execute("select c from c")) {
            db.ask("update c set c assign <[0:1] 8c,9c>");
            db.ask("drop collection c");
            assertThat(before.get(0).bytes()).containsExactly(1, 2);
        }
    }

    @Test
    void aSyntaxTreeRunsAsItsTextWould() {
        db.store("c", "GreySet1", "<[0:1] 1c,2c>");
        Runner runner = db.database.runner();
        try (Result result = runner.execute(Request.of("all of c"), SyntaxTrees.selectAll("c"))) {
            assertThat(runner.running()).extracting(RunningQuery::text).containsExactly("all of c");
            assertThat(result.get(0).bytes()).containsExactly(1, 2);
        }
        assertThatThrownBy(() -> runner.execute(Request.of("all of d"), SyntaxTrees.selectAll("d as c where false")))
                .hasMessageStartingWith("error 355: ");
    }

    @Test
    void anExportEncodesOnlyASelect() {
        db.store("c", "GreySet1", "<[0:1] 1c,2c>");
        ExportFormat csv = new ExportFormat("csv", "{ \"formatParameters\": {\"trueValue\": \"\\\\\\\"\"}}");
        assertThat(db.ask(Request.of("select c = 1 from c -- a remark").withExport(csv)))
                .isEqualTo("\\\",f");
        assertThat(db.ask(Request.of("select encode(c, \"json\") from c").withExport(csv)))
                .isEqualTo("[1,2]");
        for (String other : List.of("delete from c", "select c into d from c", "explain select c from c")) {
            assertThatThrownBy(() -> db.ask(Request.of(other).withExport(csv))).hasMessageContaining("only a select");
        }
    }

    @Test
    void anElementDescribesItself() {
        try (Result result = db.database.execute("select (RGBPixel)<[2:3] 1,2>")) {
            Element array = result.get(0);
            assertThat(array.kind()).isEqualTo(Element.Kind.ARRAY);
            assertThat(array.cellType()).contains("(red char, green char, blue char)");
            assertThat(array.domain()).contains("[2:3]");
            assertThat(array.bytes()).containsExactly(1, 1, 1, 2, 2, 2);
        }
    }

    @Test
    void aMistakeFoundWhileWritingPointsAtItsCause() {
        assertThatThrownBy(() -> db.ask("select 1 +\n  div(6, <[0:1] 1,0>)"))
                .hasMessageStartingWith(
                        "error 433 at line 2, column 3: division by zero\n    div(6, <[0:1] 1,0>)\n    ^\n");
    }

    @Test
    void aReadOnlyRequestCannotWrite() {
        assertThatThrownBy(
                        () -> db.ask(Request.of("create collection c GreySet").withReadOnly(true)))
                .hasMessageContaining("error 803");
        assertThat(db.ask("select c from RAS_COLLECTIONNAMES as c")).isEmpty();
    }

    @Test
    void theLongestChainThatParsesAlsoRuns() {
        db.store("c", "GreySet1", "<[0:1] 1c,2c>");
        String query = "select csv(c" + " + c".repeat(9_000) + ") from c";
        assertThat(db.ask(query)).isEqualTo("9001,18002");
        assertThat(db.ask(Request.of(query).withOptimizer(false))).isEqualTo("9001,18002");
    }

    @Test
    void anImpossibleResultIsRefused() {
        assertThatThrownBy(() -> db.ask("select marray x in [1:1000000000,1:1000000000] values x[0]"))
                .hasMessageContaining("limit");
    }

    @Test
    void filesAreReadOnlyWhereAllowed() throws IOException {
        Path data = Files.createDirectory(folder.resolve("data"));
        Files.writeString(data.resolve("in.csv"), "4,5");
        Files.writeString(folder.resolve("out.csv"), "6,7");
        Files.createSymbolicLink(data.resolve("link.csv"), folder.resolve("out.csv"));

        assertThat(db.ask(decoding("in.csv").withFileAccess(FileAccess.within(data))))
                .isEqualTo("9");
        assertThat(db.ask(decoding(folder + "/out.csv").withFileAccess(FileAccess.any())))
                .isEqualTo("13");
        assertThatThrownBy(() -> db.ask(decoding(data + "/in.csv"))).hasMessageContaining("switched off");
        for (String outside : List.of("../out.csv", "link.csv", folder + "/out.csv", "missing.csv")) {
            assertThatThrownBy(() -> db.ask(decoding(outside).withFileAccess(FileAccess.within(data))))
                    .hasMessageContaining("in the data folder");
        }
    }

    private static Request decoding(String file) {
        String options = "{'filePaths':['" + file + "'],'formatParameters':{'domain':'[0:1]','basetype':'long'}}";
        return Request.of("select add_cells(decode(<[0:0] 1c>, \"csv\", \"" + options.replace("'", "\\\"") + "\"))");
    }
}
