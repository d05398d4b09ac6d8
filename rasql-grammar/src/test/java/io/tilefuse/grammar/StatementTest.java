package io.tilefuse.grammar;

import static io.tilefuse.grammar.Parsing.parse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.api.support.Position;
import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.ComplexType;
import io.tilefuse.grammar.generated.RasqlLexer;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.grammar.syntax.FieldDefinition;
import io.tilefuse.grammar.syntax.From;
import io.tilefuse.grammar.syntax.FromCollection;
import io.tilefuse.grammar.syntax.FromFiles;
import io.tilefuse.grammar.syntax.Identifier;
import io.tilefuse.grammar.syntax.Statement;
import io.tilefuse.grammar.syntax.TypeName;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import io.tilefuse.model.tile.Layout;
import io.tilefuse.model.tile.Layout.Compression;
import io.tilefuse.model.tile.Tiling;
import io.tilefuse.model.tile.Tiling.SizeRule;
import io.tilefuse.model.type.ArrayType;
import io.tilefuse.model.type.NullSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StatementTest {
    @Test
    void selectsFromSeveralCollections() {
        Statement.Select select =
                (Statement.Select) parse("SELECT a INTO r FROM c AS a, d b, localhost:7001:e WHERE p");
        assertThat(select.into()).contains(new Identifier(new Position(1, 15), "r"));
        assertThat(select.from()).map(StatementTest::text).containsExactly("c a", "d b", "e e");
        assertThat(select.where()).contains(new Expression.Name(new Position(1, 58), "p"));
    }

    @Test
    void updatesAndDeletes() {
        Statement.Update update = (Statement.Update) parse("update c v set v[2, *:*] assign w + 1 from d w where p");
        assertThat(text(update.target())).isEqualTo("c v");
        assertThat(update.variable().name()).isEqualTo("v");
        assertThat(update.subset().map(StatementTest::text)).contains("[2 (: * *)]");
        assertThat(text(update.values())).isEqualTo("(+ w 1)");
        assertThat(update.from()).map(StatementTest::text).containsExactly("d w");
        assertThat(update.where().map(StatementTest::text)).contains("p");
        assertThat(((Statement.Update) parse("update c set c assign $1")).subset())
                .isEmpty();

        Statement.Delete delete = (Statement.Delete) parse("delete from c where p");
        assertThat(text(delete.target())).isEqualTo("c c");
        assertThat(delete.where().map(StatementTest::text)).contains("p");
    }

    @Test
    void keepsTheCatalog() {
        assertThat(parse("create collection c S")).isEqualTo(new Statement.CreateCollection(at(19, "c"), at(21, "S")));
        assertThat(parse("drop collection c")).isEqualTo(new Statement.DropCollection(at(17, "c")));
        assertThat(parse("alter collection c set type S"))
                .isEqualTo(new Statement.AlterCollectionType(at(18, "c"), at(29, "S")));
        assertThat(parse("alter collection c rename to d"))
                .isEqualTo(new Statement.RenameCollection(at(18, "c"), at(30, "d")));
        assertThat(parse("drop type T;")).isEqualTo(new Statement.DropType(at(11, "T")));
    }

    @Test
    void explains() {
        assertThat(parse("explain commit")).isEqualTo(new Statement.Explain(false, new Statement.Commit()));
        assertThat(parse("explain analyze commit")).isEqualTo(new Statement.Explain(true, new Statement.Commit()));
    }

    @Test
    void definesTypes() {
        assertThat(parse("create type P as (a unsigned short, \"b c\" Q)"))
                .isEqualTo(new Statement.CreateStructType(
                        at(13, "P"),
                        List.of(
                                new FieldDefinition(at(19, "a"), new TypeName.Known(Atom.USHORT)),
                                new FieldDefinition(at(37, "b c"), new TypeName.Named(new Position(1, 43), "Q")))));
        assertThat(parse("create type T as CInt16 mdarray [u(-3:3), v(*:9), w]"))
                .isEqualTo(new Statement.CreateArrayType(
                        at(13, "T"),
                        Optional.of(new TypeName.Known(ComplexType.CINT16)),
                        List.of(),
                        List.of(
                                new ArrayType.Axis("u", new Interval(-3, 3)),
                                new ArrayType.Axis("v", new Interval(Interval.OPEN_LO, 9)),
                                new ArrayType.Axis("w", Interval.ALL))));
        assertThat(parse("create type T as (a bool) mdarray [x]"))
                .isEqualTo(new Statement.CreateArrayType(
                        at(13, "T"),
                        Optional.empty(),
                        List.of(new FieldDefinition(at(19, "a"), new TypeName.Known(Atom.BOOL))),
                        List.of(new ArrayType.Axis("x", Interval.ALL))));
        assertThat(parse("create type S as set (T)"))
                .isEqualTo(new Statement.CreateSetType(at(13, "S"), at(23, "T"), NullSet.NONE));
        assertThat(parse("create type S as set (T null values [5:7])"))
                .isEqualTo(new Statement.CreateSetType(
                        at(13, "S"), at(23, "T"), new NullSet(List.of(new NullSet.Range(5, 7)))));
    }

    @Test
    void readsEveryTiling() {
        long size = Tiling.DEFAULT_SIZE;
        List<Domain> areas = List.of(Domain.parse("[0:1]"), Domain.parse("[5:9]"));
        assertThat(tiling("aligned [0:*, 2] tile size 30"))
                .isEqualTo(new Tiling.Aligned(List.of(new Interval(0, Interval.OPEN_HI), new Interval(2, 2)), 30));
        assertThat(tiling("regular [-1:2]")).isEqualTo(new Tiling.Regular(Domain.parse("[-1:2]"), size));
        assertThat(tiling("directional [-1,4], [*]"))
                .isEqualTo(new Tiling.Directional(List.of(List.of(-1L, 4L), List.of()), false, size));
        assertThat(tiling("directional [*] with subtiling tile size 9"))
                .isEqualTo(new Tiling.Directional(List.of(List.of()), true, 9));
        assertThat(tiling("area of interest [0:1], [5:9]"))
                .isEqualTo(new Tiling.Interest(areas, SizeRule.SUBTILING, size));
        assertThat(tiling("area of interest [0:1], [5:9] with NO_LIMIT"))
                .isEqualTo(new Tiling.Interest(areas, SizeRule.NO_LIMIT, size));
        assertThat(tiling("statistic [0:1], [5:9]"))
                .isEqualTo(new Tiling.Statistic(areas, OptionalLong.empty(), OptionalDouble.empty(), size));
        assertThat(tiling("statistic [0:1], [5:9] tile size 9 border threshold 2 interest threshold 0.3"))
                .isEqualTo(new Tiling.Statistic(areas, OptionalLong.of(2), OptionalDouble.of(0.3), 9));
    }

    @Test
    void takesLayoutClausesInAnyOrder() {
        assertThat(((Statement.Insert) parse("insert into c values $1")).layout())
                .isEqualTo(Layout.DEFAULT);
        Statement.Retile retile =
                (Statement.Retile) parse("update c storage array compression ZSTD index D_INDEX where p");
        assertThat(text(retile.target())).isEqualTo("c c");
        assertThat(retile.layout()).isEqualTo(new Layout(new Tiling.Default(), "d_index", Compression.ZSTD));
        assertThat(retile.where().map(StatementTest::text)).contains("p");
    }

    @Test
    void reservesAWordOnlyWhereItIsAmbiguous() {
        Set<String> notVariables = Set.of(
                "as", "case", "concat", "condense", "flip", "from", "marray", "not", "null", "sort", "when", "where");
        List<String> keywords = IntStream.rangeClosed(1, RasqlLexer.VOCABULARY.getMaxTokenType())
                .mapToObj(RasqlLexer.VOCABULARY::getLiteralName)
                .filter(quoted -> quoted != null && quoted.matches("'[a-z]+'"))
                .map(quoted -> quoted.replace("'", ""))
                .toList();
        assertThat(keywords).contains("size", "tile", "index").containsAll(notVariables);
        for (String word : keywords) {
            Statement.Select select =
                    (Statement.Select) parse("select flip a.@ along @ into @ from @ as a".replace("@", word));
            assertThat(text(select.result())).isEqualTo("(flip (. a @) @)".replace("@", word));
            assertThat(parse("create type @ as (@ @) mdarray [@]".replace("@", word)))
                    .isInstanceOf(Statement.CreateArrayType.class);
            if (!notVariables.contains(word)) {
                select = (Statement.Select)
                        parse("select marray @ in @ values @[@] from @ @ where @".replace("@", word));
                assertThat(text(select.result())).isEqualTo("(marray [(@ @)] (subset @ [@]))".replace("@", word));
                Statement.Update update = (Statement.Update) parse("update c @ set @ assign @".replace("@", word));
                assertThat(text(update.target())).isEqualTo("c " + word);
                update = (Statement.Update) parse("update @ set @ assign @ + 1".replace("@", word));
                assertThat(text(update.target())).isEqualTo(word + " " + word);
            }
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "long | long",
                "Unsigned Short | ushort",
                "complexd | cfloat64",
                "struct{char a, unsigned long size} | (a char, size ulong)",
                "struct { float, char 7 } | (0 float, 7 char)"
            })
    void readsTheCellTypeOfDecode(String text, String type) {
        assertThat(Rasql.parseCellType(text)).hasToString(type);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "int", "long long", "struct{}", "struct{char a, long a}"})
    void refusesOtherCellTypesWithoutAPlaceInTheStatement(String text) {
        assertThatThrownBy(() -> Rasql.parseCellType(text))
                .hasMessageStartingWith("error 381: '" + text + "' is not a cell type");
    }

    private static Tiling tiling(String clause) {
        return ((Statement.Insert) parse("insert into c values $1 tiling " + clause))
                .layout()
                .tiling();
    }

    @Test
    void filesStandInAFromClause() {
        Statement.Select select = (Statement.Select)
                parse(
                        "select 1 from \"a \\\"b\\\".nc\" as c, files, FILES(raw, $2, variable(\"t\", $1), \"d\", pattern(\"p\")) s");
        FromFiles one = (FromFiles) select.from().get(0);
        FromFiles many = (FromFiles) select.from().get(2);

        assertThat(((Expression.Text) one.paths().get(0)).value()).isEqualTo("a \"b\".nc");
        assertThat(one.raw()).isFalse();
        assertThat(text(select.from().get(1))).isEqualTo("files files");
        assertThat(many.paths()).map(StatementTest::text).containsExactly("$2", "\"d\"");
        assertThat(many.variables()).map(StatementTest::text).containsExactly("\"t\"", "$1");
        assertThat(many.pattern()).map(StatementTest::text).contains("\"p\"");
        assertThat(many.raw()).isTrue();
    }

    @Test
    void aLayoutFollowsTheSourcesOfAnInsert() {
        Statement.Insert insert = (Statement.Insert) parse("insert into c values d from d tiling regular [0:9]");

        assertThat(insert.from()).map(StatementTest::text).containsExactly("d d");
        assertThat(insert.layout()).isNotEqualTo(Layout.DEFAULT);
    }

    private static Identifier at(int column, String name) {
        return new Identifier(new Position(1, column), name);
    }

    private static String text(From from) {
        return ((FromCollection) from).collection().name() + " "
                + from.variable().name();
    }

    private static String text(Expression expression) {
        return expression.accept(new Printer());
    }
}
