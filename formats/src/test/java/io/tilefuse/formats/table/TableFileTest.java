package io.tilefuse.formats.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.Damage;
import io.tilefuse.formats.Fixtures;
import io.tilefuse.formats.contract.DataFile;
import io.tilefuse.formats.contract.Dataset;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.formats.request.OpenRequest;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Coordinates;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableFileTest {
    private static DataFile open(String text, Charset charset) {
        OpenRequest request = new OpenRequest(
                Bytes.of(text.getBytes(charset)), Optional.empty(), new Fixtures.MemoryWorkspace(Map.of()));
        return TableFile.open(request);
    }

    private static Dataset read(String text, Charset charset) {
        return open(text, charset).read("", DataFile.Reading.UNPACKED);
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
    void aHeaderOfNumbersGivesCoordinates() {
        for (String text : List.of(
                "lat,9.75,10\n48.5,1,2\n48.25,3,4",
                ",9.75,10.0\n48.5,1,2\n48.25,3,4",
                "Rain\n\nlat\\lon;9,75;10\n48,5;1;2\n48,25;3;4")) {
            assertThat(cells(text)).as(text).isEqualTo("[[1,2],[3,4]]");
            assertThat(coordinates(text, 0)).as(text).endsWith(": 48.5, 48.25");
            assertThat(coordinates(text, 1)).as(text).endsWith(": 9.75, 10");
        }
        assertThat(read("lat/lon,350,0,10\n1,1,2,3").metadata().axes())
                .extracting(Axis::unit)
                .containsExactly(Axis.NORTH, Axis.EAST);
        assertThat(coordinates("time,850,500\n2004-02-03,1,2\n2004-02-04,3,4", 1))
                .isEqualTo("col: 850, 500");
        assertThat(coordinates(",2020,2021\nUlm,1,2\nRome,3,4", 1)).isEqualTo("col: 2020, 2021");
        assertThat(cells(",9,2,5\n4,5,6,1\n1,7,8,2")).isEqualTo("[[null,9,2,5],[4,5,6,1],[1,7,8,2]]");
        assertRefused(",350,0,10\n1,0,0,0\n2,0,0,0\n3,0,0,0\n4,0,0,0", "line 1 may be a header of coordinates");
        assertRefused("0,1,2\n1.5,2.5,3.5\n4.5,5.5,6.5", "line 1 may be a header of numbers");
        assertRefused("lat,9,10\n5,1,2\n6,3,4\nTotal,4,6", "line 4 has 'Total'");
        assertRefused(",9,10\n5,1,2\n6,3,4\nTotal,4,6", "line 4 has 'Total'");
        assertRefused("lat,1,1.0\n5,1,2", "a coordinate twice");
        assertRefused("lat,1,2\n5,1,2\n5.0,3,4", "more than one row '5'");
    }

    @Test
    void theOneColumnOfWordsLabelsTheRowsWhereverItStands() {
        for (String text : List.of("a,b,town\n1,2,Ulm\n3,4,Rome", ",a,town,b\n0,1,Ulm,2\n1,3,Rome,4")) {
            assertThat(cells(text)).as(text).isEqualTo("[[1,2],[3,4]]");
            assertThat(coordinates(text, 0)).as(text).isEqualTo("town: Ulm, Rome");
        }
        assertRefused("a,b\n1,5 mm\n3,6 mm", "'5 mm'", "not a number");
    }

    @Test
    void aLongTableIsACubeInAnyOrderOfRowsAndWithGaps() {
        List<String> rows = new ArrayList<>(List.of(
                "2004-02-03,1.5,10,1",
                "2004-02-03,1.5,20,2",
                "2004-02-03,2.5,10.0,3",
                "2004-02-03,2.5,30,4",
                "2004-02-04,1.5,10,5",
                "2004-02-04,1.5,30,",
                "2004-02-04T00:00,2.5,20,7"));
        Random random = new Random(3);
        for (int round = 0; round < 20; round++) {
            Collections.shuffle(rows, random);
            String text = "time,lat,lon,rain\n" + String.join("\n", rows);
            List<Axis> axes = read(text).metadata().axes();
            assertThat(axes).extracting(Axis::unit).containsExactly("", Axis.NORTH, Axis.EAST);
            assertThat(Fixtures.text("csv", "", read(text).cells())
                            .replaceAll("[{}]", "")
                            .split(",", -1))
                    .as(text)
                    .containsExactly(expected(rows, axes));
        }
    }

    /** For each cell, the value in the row that has its coordinates. */
    private static String[] expected(List<String> rows, List<Axis> axes) {
        List<String> places = List.of("");
        for (Axis axis : axes) {
            Coordinates along = axis.coordinates().orElseThrow();
            places = places.stream()
                    .flatMap(place -> LongStream.range(0, along.size()).mapToObj(n -> place + along.spell(n) + ","))
                    .toList();
        }
        assertThat(places).hasSize(12);
        return places.stream()
                .map(place -> rows.stream()
                        .map(row -> row.replace("T00:00", "").replace("10.0", "10"))
                        .filter(row -> row.startsWith(place))
                        .map(row -> row.substring(place.length()))
                        .findFirst()
                        .orElse(""))
                .toArray(String[]::new);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            v,lon,lat/1,5,9/2,5,8/3,6,9/4,6,8                                        | lon lat           | [[1,2],[3,4]]
            ,x,y,z/0,5,9,1/1,5,8,2/2,6,9,3/3,6,8,4                                   | x y               | [[1,2],[3,4]]
            lat,lon,u,v/5,9,1,0.5/5,8,2,/6,9,3,1                                     | lat lon           | [["1 0.5","2 null"],["3 1",null]]
            date,station,v/2004-02-03,7,1/2004-02-03,9,2/2004-02-04,9,4              | date station      | [[1,2],[null,4]]
            date,town,flag,v/2004-02-03,A,ok,1/2004-02-03,B,ok,2/2004-02-04,B,odd,4  | date town         | [[1,2],[null,4]]
            time,nm,v/2004-02-03,7,1/2004-02-03,9,2/2004-02-04,7,3/2004-02-04,9,4    | time nm           | [[1,2],[3,4]]
            height,lat,lon,v/2,5,9,true/2,5,8,false/2,6,9,/2,6,8,true                | height lat lon    | [[[true,false],[null,true]]]
            time,lat,lon,v/2004-02-03,5,9,1/2004-02-04,5,9,2                         | time lat lon      | [[[1]],[[2]]]
            dim_0,value/0,5/1,6                                                      | dim_0             | [5,6]
            time,lat,lon,v/2004-02-03,5,9,1/2004-02-04,6,8,2                         | time col          | [[5,9,1],[6,8,2]]
            town,lat,lon,v/A,5,9,1/B,5,8,2/C,6,9,3                                   | town col          | [[5,9,1],[5,8,2],[6,9,3]]
            x,y,v/1,2,3/4,5,6                                                        | row col           | [[1,2,3],[4,5,6]]
            year,month,v/2003,1,1/2003,2,2/2004,1,3/2004,2,4                         | row col           | [[2003,1,1],[2003,2,2],[2004,1,3],[2004,2,4]]
            """)
    void theAxesAreTheColumnsThatItTakesToTellRowsApart(String lines, String axes, String cells) {
        String text = lines.replace('/', '\n');
        assertThat(read(text).metadata().axes()).extracting(Axis::name).containsExactly(axes.split(" ", -1));
        assertThat(cells(text)).isEqualTo(cells);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a,b/mm,cm/1,2                                              | Line 2, below the header, was left out: mm cm
            a,a/1,2                                                    | The columns' names were left out
            ,5,6/1,0,0/2,0,0                                           | were read as coordinates
            k,m,flag,v/A,X,ok,1/A,Y,ok,2/B,X,odd,3/B,Y,ok,4            | has text that is not needed
            """, quoteCharacter = '"')
    void whatIsLeftOutIsTold(String lines, String phrase) {
        assertThat(open(lines.replace('/', '\n'), StandardCharsets.UTF_8).omissions(""))
                .singleElement()
                .asString()
                .contains(phrase);
    }

    @Test
    void aLongTableThatIsInDoubtIsRefused() {
        String start = "time,lat,a,b\n2004-02-03,1,1,2\n2004-02-03,2,3,4\n2004-02-04,1,5,6\n";
        assertRefused(start + "2004-02-03,2,7,8", "line 5 has the same time, lat as an earlier row");
        assertRefused(start + "2004-02-04,,7,8", "line 5 has no 'lat'");
        assertRefused(start + "2004-02-04,2,7", "line 5 has 3 field(s)");
        assertRefused(start + "2004-02-04,2,7,oops", "line 5 has 'oops'");
        Damage.survives(start.getBytes(StandardCharsets.UTF_8), "long.csv", 7, 300);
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
        assertRefused("oops,2,3\n4,5,6", "line 1 starts with 'oops'");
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
