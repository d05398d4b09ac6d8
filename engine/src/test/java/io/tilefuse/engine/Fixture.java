package io.tilefuse.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.Element;
import io.tilefuse.api.Request;
import io.tilefuse.api.Result;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A database for one test, with short ways to fill it and to ask it. */
final class Fixture implements AutoCloseable {
    final Database database;

    Fixture(Path folder, Settings settings) {
        this(Database.open(folder, settings));
    }

    Fixture(Database database) {
        this.database = database;
    }

    void store(String collection, String setType, String values) {
        ask("create collection " + collection + " " + setType);
        ask("insert into " + collection + " values " + values);
    }

    String ask(String statement) {
        return ask(Request.of(statement));
    }

    String ask(Request request) {
        try (Result result = database.execute(request)) {
            return IntStream.range(0, result.size())
                    .mapToObj(result::get)
                    .map(Fixture::spell)
                    .collect(Collectors.joining("\n"));
        }
    }

    /** An array has a character for each of its bytes, so that no two are spelled alike. */
    private static String spell(Element element) {
        return element.kind() == Element.Kind.ARRAY
                ? new String(element.bytes(), StandardCharsets.ISO_8859_1)
                : element.text();
    }

    /** A figure from the totals of {@code explain analyze}. */
    long total(String figure, String query) {
        String text = ask("explain analyze " + query);
        Matcher found =
                Pattern.compile("(?s)\ntotal\n.*?" + figure + ": (\\d+)").matcher(text);
        assertThat(found.find()).as(text).isTrue();
        return Long.parseLong(found.group(1));
    }

    /** The headings of the stages that {@code explain} shows. */
    List<String> stages(String query) {
        return ask("explain " + query)
                .lines()
                .filter(line -> line.matches("  (fragment|gather) .*"))
                .map(String::strip)
                .toList();
    }

    @Override
    public void close() {
        database.close();
    }
}
