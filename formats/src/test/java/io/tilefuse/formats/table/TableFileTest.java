package io.tilefuse.formats.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.formats.Bytes;
import io.tilefuse.formats.Damage;
import io.tilefuse.formats.DataFile;
import io.tilefuse.formats.Dataset;
import io.tilefuse.formats.Fixtures;
import io.tilefuse.formats.request.OpenRequest;
import io.tilefuse.model.ErrorCode;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.type.Atom;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class TableFileTest {
    private static Dataset read(String text, Charset charset) {
        OpenRequest request = new OpenRequest(
                Bytes.of(text.getBytes(charset)), Optional.empty(), new Fixtures.MemoryWorkspace(Map.of()));
        return new TableFile(request).read("", DataFile.Reading.UNPACKED);
    }

    private static Dataset read(String text) {
        return read(text, StandardCharsets.UTF_8);
    }

    private static String cells(String text) {
        return Fixtures.text("json", "", read(text).cells());
    }

    private static String coordinates(String text, int axis) {
        Axis found = read(text).metadata().axes().get(axis);
        return found.name() + ": "
                + found.coordinates().map(Coordinates::describe).orElse("none");
    }

    private static void assertRefused(String text, String... phrases) {
        Fixtures.assertRefused(() -> read(text), ErrorCode.CONVERSION_FAILED, phrases);
    }

    @Test
    void everyWayOfSavingATableGivesTheSameCells() {
        for (String text : List.of(
                "1.5,2,-3\n4,,6e1",
                "\ufeff1,5;2;-3\r\n4;;60\r\n",
                "1,5\t2\t\u22123\r4\tNA\t60\r",
                "  1.5   2  -3\n  4   nan  60\n",
                "1.5, 2, -3\n\n,,\n4, \"\", \"60\"\n\n",
                "\"1,5\",2,-3\n4,#N/A,60",
                "sep=;\nRain in 2024\n\na;b;c\nmm;mm;mm\n1,5;2;-3\n4;;60",
                "Station,42,\nRain, 2024\na,b,c\n1.5,2,-3\n4,,60",
                "# a b c\n1.5 2 -3\n4 nan 60\n# the end",
                "Rain;;;;\n;;;;\n;a;b;c;\n;1,5;2;-3;\n;4;;60;",
                ",0,1,2\n0,1.5,2,-3\n1,4,,60",
                "town|a|b|c\nUlm|1.5|2|-3\nRome|4||60")) {
            assertThat(cells(text)).as(text).isEqualTo("[[1.5,2,-3],[4,null,60]]");
        }
        assertThat(Fixtures.text(
                        "json",
                        "",
                        read("\ufeff1\t2\r\n3\t4", StandardCharsets.UTF_16LE).cells()))
                .isEqualTo("[[1,2],[3,4]]");
    }

    @Test
    void rowsWithLittleInThemAreStillRows() {
        assertThat(cells(",,3\n4,,\n7,,")).isEqualTo("[[null,null,3],[4,null,null],[7,null,null]]");
        assertThat(cells("Wells\n\"\"\ndepth\n\"\"\n2\n\"\"\n\n")).isEqualTo("[null,2,null]");
        assertThat(cells("100 200\n300 400")).isEqualTo("[[100,200],[300,400]]");
        assertThat(cells("nan,nan\n1,2")).isEqualTo("[[null,null],[1,2]]");
        assertThat(cells("town,a,b\nUlm,,\nRome,1,2")).isEqualTo("[[null,null],[1,2]]");
        assertThat(cells("a,b\n,1\n,2")).isEqualTo("[[null,1],[null,2]]");
        assertThat(cells("depth\n1\nnan\n3\n")).isEqualTo("[1,null,3]");
    }

    @Test
    void theTypeHoldsEveryCell() {
        assertThat(read("1,2\n3,").cells().cellType()).isEqualTo(Atom.LONG);
        assertThat(cells("1,9007199254740993")).isEqualTo("[[1,9007199254740993]]");
        assertThat(read("1,2\n".repeat(300) + "3,4.0").cells().cellType()).isEqualTo(Atom.DOUBLE);
        assertThat(Fixtures.csv(Fixtures.decode("a;b\n1;\n3;4".getBytes(StandardCharsets.UTF_8), "csv", "")))
                .isEqualTo("{1,nan},{3,4}");
    }

    @Test
    void theHeaderAndTheFirstColumnBecomeCoordinates() {
        assertThat(coordinates("town,a,b\nUlm,1,2\nRome,3,4", 0)).isEqualTo("town: Ulm, Rome");
        assertThat(coordinates("town,a,b\nUlm,1,2\nRome,3,4", 1)).isEqualTo("col: a, b");
        for (String dates : List.of(
                "2004-02-03,1\n2004/2/13,2",
                "3.2.2004,1\n13.02.2004,2",
                "3-Feb-2004,1\n\"February 13, 2004\",2",
                "02/03/2004,1\n02/13/2004,2",
                "03/02/2004 0:00,1\n13/02/2004 0:00,2")) {
            assertThat(coordinates("day,rain\n" + dates, 0)).as(dates).isEqualTo("day: 2004-02-03, 2004-02-13");
        }
    }

    @Test
    void whatIsInDoubtIsRefusedWithItsCause() {
        assertRefused("1,234;2\n3;4,500", "line 1", "decimal mark or groups thousands");
        assertRefused("1.234;2,5", "line 1", "may group thousands");
        assertRefused("1.234,5;2.5", "line 1 has '2.5'", "groups thousands");
        assertRefused("#DIV/0!,2\n3,4", "line 1 has '#DIV/0!'");
        assertRefused("depth\nabout 15\n2", "line 2", "a header or a cell");
        assertRefused("depth\n\n2\n3", "line 2 is empty");
        assertRefused("1,5,2\n3,4", "line 2 has 2 field(s)", "decimal marks");
        assertRefused("1,2\n3,4,5", "line 1 has 2 field(s)");
        assertRefused("depth\n1,5\n2,25", "one with a decimal comma");
        assertRefused("1\n\n3", "line 2 is empty");
        assertRefused("1,2,x\n4,5,6", "line 1 has 'x' in column 3");
        assertRefused("x,2,3\n4,5,6", "line 1 starts with 'x'");
        assertRefused("1,2\n3,4\nTotal,6", "line 3 has 'Total'");
        assertRefused("5%,7%\n1,2", "line 1 has '5%'");
        assertRefused("town,2020,2021\nUlm,1,2", "header of years");
        assertRefused("01/02/2004,1\n01/03/2004,2", "with the day or with the month");
        assertRefused("a,1\na,2", "more than one row 'a'");
        assertRefused("1e999,1", "too large");
        assertRefused("a,b\nc,d", "no row of numbers");
        assertRefused("\n", "empty");
    }

    @Test
    void damageGivesOnlyClearErrors() {
        Damage.survives(
                "Rain\nday;a;b\n03.02.2004;1,5;\"2\"\n04.02.2004;;-4e1\n".getBytes(StandardCharsets.UTF_8),
                "rain.csv",
                7,
                400);
    }

    @Test
    void thousandsMayBeGroupedOnceANumberShowsHow() {
        for (String text : List.of(
                "\"1,234\",\"-2,000.125\"\n\"1,000,000\",5",
                "1.234;-2.000,125\n1.000.000;5",
                "1 234;-2\u00a0000,125\n1 000 000;5,0",
                "1'234\t-2'000.125\n1'000'000\t5")) {
            assertThat(cells(text)).as(text).isEqualTo("[[1234,-2000.125],[1000000,5]]");
        }
    }

    @Test
    void labelsThatAreNotUtf8AreRefusedButATitleIsSkipped() {
        Charset windows = Charset.forName("windows-1252");
        Fixtures.assertRefused(
                () -> read("town;a\nUlm;1\nKöln;2", windows), ErrorCode.CONVERSION_FAILED, "line 3", "not UTF-8");
        Fixtures.assertRefused(() -> read("Höhe;a\n1;2", windows), ErrorCode.CONVERSION_FAILED, "line 1", "not UTF-8");
        assertThat(Fixtures.text("json", "", read("Köln\n\na;b\n1;2", windows).cells()))
                .isEqualTo("[[1,2]]");
    }

    @Test
    void eightDigitsAreADateOnlyUnderAHeadingThatSaysSo() {
        assertThat(coordinates("DATE,t\n20010131,3.5\n20010201,4", 0)).isEqualTo("DATE: 2001-01-31, 2001-02-01");
        assertThat(cells("station,t\n20010131,3\n20010201,4")).isEqualTo("[[20010131,3],[20010201,4]]");
        assertRefused("date,t\n20010131,3.5\n20010231,4", "2001-02-31");
    }

    @Test
    void datesThatWereSavedAsNumbersAreStillDates() {
        for (String date : List.of(
                "20040210.0",
                "20040210,00",
                "20,040,210",
                "20.040.210",
                "20 040 210",
                "20'040'210.0",
                "2.004021E7",
                "2.004021000000000000e+07")) {
            assertThat(coordinates("date;t\n" + date + ";1\n20040211;2", 0))
                    .as(date)
                    .isEqualTo("date: 2004-02-10, 2004-02-11");
        }
        assertThat(cells("time,t\n0,1\n20040210,2")).isEqualTo("[[0,1],[20040210,2]]");
        assertRefused("date,t\n20040210,1\n20040210.0,2", "more than one row '2004-02-10'");
        assertRefused("date,t\n,1\n20040210,2", "is not a date");
    }

    @Test
    void theDatesMayStandInAnyColumn() {
        for (String text : List.of(
                "a,date,b\n,20040203,\n3,20040204,4",
                "date,name,a,b\n20040203,Ulm,,\n20040204,Ulm,3,4",
                "a;b;date\n;;03.02.2004\n3;4;04.02.2004",
                ",date,a,b\n7,2004-02-03,,\n8,2004-02-04,3,4",
                "id,name,date,a,b\nG1,\"Ulm, DE\",2004-02-03,,\nG1,\"Ulm, DE\",2004-02-04,3,4")) {
            assertThat(cells(text)).as(text).isEqualTo("[[null,null],[3,4]]");
            assertThat(coordinates(text, 0)).as(text).isEqualTo("date: 2004-02-03, 2004-02-04");
            assertThat(coordinates(text, 1)).as(text).isEqualTo("col: a, b");
        }
        assertRefused("town,date,a\nUlm,20040203,1\nRome,20040204,2", "line 3 has 'Rome'", "--pattern");
        assertRefused("date,a,b\n2004-02-03,1,trace", "'trace'", "not a number");
        assertRefused("start,a,date\n2004-02-03,1,20040204", "two columns of dates");
    }
}
