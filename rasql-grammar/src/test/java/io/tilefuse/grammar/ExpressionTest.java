package io.tilefuse.grammar;

import static io.tilefuse.grammar.Parsing.expression;
import static io.tilefuse.grammar.Parsing.parse;
import static io.tilefuse.grammar.Parsing.printed;
import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.support.Position;
import io.tilefuse.grammar.syntax.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExpressionTest {
    @ParameterizedTest
    @CsvFileSource(resources = "/expressions.txt", delimiterString = "=>", quoteCharacter = '`')
    void groupsAsTheLanguageSays(String text, String tree) {
        assertThat(printed(text)).isEqualTo(tree);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a ^+ b",
                "^not a",
                "^-1",
                "a ^is null",
                "a^[1]",
                "a^[x(1)]",
                "a ^sdom(b)",
                "a^.0",
                "a^.red",
                "1^:2",
                "^(char) a",
                "a ^null values [1]",
                "(^f(a))",
                "^<[0:0] 1>",
                "^marray x in d values 1",
                "\"\uD83C\uDF0D\" ^= b"
            })
    void pointsAtTheOperatorOrKeyword(String marked) {
        int column = "select ".length() + marked.codePointCount(0, marked.indexOf('^')) + 1;
        assertThat(expression(marked.replace("^", "")).position()).isEqualTo(new Position(1, column));
    }

    @Test
    void countsLinesThroughCommentsStringsAndArrays() {
        String text = "\uFEFFselect -- caf\u00e9\r\n\"a\nb\" = <[0:1] 1, // one\r\n2>\r\n  or b;\r\n";
        assertThat(((Statement.Select) parse(text)).result().position()).isEqualTo(new Position(5, 3));
    }

    @Test
    void asksTheCatalogOnlyAboutNamesAloneInParentheses() {
        List<String> asked = new ArrayList<>();
        Rasql.parse(
                "select f(a) + (b) + (c + d) + (1) + (true) + (char) e", name -> !asked.add(name), TextLimits.DEFAULT);
        assertThat(asked).containsExactly("b");
    }
}
