package io.tilefuse.cli.shell;

import io.tilefuse.api.Element;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Some results are text in an array of {@code char}. Nothing but the statement tells them from numbers. */
final class CharacterArrays {
    private static final Pattern GIVES_TEXT =
            Pattern.compile("version|dbinfo|ras_(collectionnames|views|(struct_|marray_|set_)?types)");

    private CharacterArrays() {}

    static Optional<String> textOf(String statement, Element element) {
        if (!element.cellType().equals(Optional.of("char"))
                || element.domain().filter(domain -> !domain.contains(",")).isEmpty()
                || !givesText(statement)) {
            return Optional.empty();
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Pattern.compile("\\d+")
                .matcher(formatted(element))
                .results()
                .forEach(cell -> bytes.write(Integer.parseInt(cell.group())));
        return Optional.of(bytes.toString(StandardCharsets.UTF_8).replace("\0", ""));
    }

    private static boolean givesText(String statement) {
        // A collection or a variable may be named version, so the two functions count only with their parenthesis.
        List<String> words = Lexeme.of(statement)
                .filter(each -> each.kind() != Lexeme.Kind.BLANK)
                .map(Lexeme::lowerCase)
                .toList();
        return IntStream.range(0, words.size())
                .anyMatch(n -> GIVES_TEXT.matcher(words.get(n)).matches()
                        && (words.get(n).startsWith("ras_")
                                || (n + 1 < words.size() && words.get(n + 1).equals("("))));
    }

    static String formatted(Element array) {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        try {
            array.writeFormatted(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString(StandardCharsets.UTF_8);
    }
}
