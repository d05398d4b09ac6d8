package io.tilefuse.grammar;

import static io.tilefuse.grammar.Parsing.parse;
import static io.tilefuse.grammar.Parsing.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.RasqlException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class MistakeTest {
    @ParameterizedTest
    @CsvFileSource(resources = "/mistakes.txt", delimiterString = "=>", quoteCharacter = '`')
    void saysWhereWhatAndHowToMend(String marked, int number, String message) {
        RasqlException error = refusal(marked.replace("^", ""));
        assertThat(error).hasMessageContaining(message);
        assertThat(error.number()).isEqualTo(number);
        assertThat(error.column()).isEqualTo(marked.indexOf('^') + 1);
    }

    @Test
    void anEarlyEndIsOnTheLastLineWithText() {
        String text = "select a\r\n  +\r\n\r\n";
        assertThat(refusal(text).quoting(text).getMessage())
                .contains("line 2, column 4")
                .endsWith("\n    +\n     ^");
    }

    @Test
    void quotesLittleOfALongToken() {
        assertThat(refusal("select 1 \"" + "x".repeat(10_000) + "\"").getMessage())
                .hasSizeLessThan(200);
    }

    @Test
    void anyDamagedStatementParsesOrGetsAShortErrorWithAPlace() {
        List<String> statements = List.of(
                "explain select case ( char ) a . 0 when <[ 0 : 1 ] { 1 , 2 } , { 3 , 4 } > then - 1 else \"s\" end into d from c as a , e where a is not null ;",
                "select condense + over x in [ 0 : * ] using sort flip a [ y ( 1 ) ] along 0 along t as i by b null values [ 1 : * ]",
                "select concat clip ( a , corridor ( projection ( 0 , 1 ) , linestring ( 1 ( b ) ) , polygon ( ( 1 2 ) ) ) ) with coordinates with $1 along 0",
                "update c v set v [ 1 : 2 ] assign marray x in sdom ( v ) values 1.5 from localhost : 1 : d",
                "update c tiling statistic [ 0 : 1 ] tile size 9 border threshold 1 index d_index compression lz4 where true",
                "create type T as ( a unsigned short , \"b\" P ) mdarray [ x ( 0 : * ) , y ]",
                "create type S as set ( T null values [ nan ] )");
        statements.forEach(Parsing::parse);
        String[] pieces = (String.join(" ", statements) + " ' \" % \u0000 \uD83C").split(" ");
        Random random = new Random(1);
        for (int round = 0; round < 10_000; round++) {
            List<String> words = new ArrayList<>(
                    List.of(statements.get(round % statements.size()).split(" ")));
            int place = random.nextInt(words.size());
            switch (random.nextInt(4)) {
                case 0 -> words.remove(place);
                case 1 -> words.subList(place, words.size()).clear();
                case 2 -> words.set(place, pieces[random.nextInt(pieces.length)]);
                default -> words.add(place, pieces[random.nextInt(pieces.length)]);
            }
            String text = String.join(" ", words);
            try {
                parse(text);
            } catch (RasqlException error) {
                assertThat(error.column()).as(text).isBetween(1, text.length() + 1);
                // Upper case would be a token's name in the grammar, which means nothing to the user.
                assertThat(error.problem()).as(text).hasSizeLessThan(200).doesNotContainPattern("[A-Z]{4}");
            }
        }
    }

    @Test
    void aMissingSemicolonIsNoticedThoughTheNextWordPassesForAnAlias() {
        assertThat(refusal("select c from c\ndrop collection c")).hasMessageContaining("with a semicolon");
    }
}
