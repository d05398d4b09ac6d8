package io.tilefuse.cli.shell;

import io.tilefuse.api.Element;
import io.tilefuse.api.Result;
import io.tilefuse.cli.terminal.Failure;
import io.tilefuse.cli.terminal.ProgressLine;
import io.tilefuse.cli.terminal.Terminal;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** Shows results to a person: what is small in full, and what is large in brief. */
final class ScreenOutput implements ShellOutput {
    private static final int MOST_CELLS = 1000;
    private static final int MOST_ROWS = 100;
    private static final int MOST_TEXT_BYTES = 4000;

    private final Terminal terminal;
    private final LineEditor screen;

    ScreenOutput(Terminal terminal, LineEditor screen) {
        this.terminal = terminal;
        this.screen = screen;
    }

    @Override
    public void show(String statement, Result result, ProgressLine progress) {
        if (!result.summary().isEmpty()) {
            print(progress, harmless(result.summary()));
        } else if (result.size() == 0) {
            print(progress, result.kind() == Result.Kind.UPDATE ? "Done." : "No result.");
        }
        for (Element element : result) {
            print(
                    progress,
                    result.kind() == Result.Kind.INSERT
                            ? "Inserted an array with the OID " + element.text() + "."
                            : CharacterArrays.textOf(statement, element)
                                    .map(ScreenOutput::harmless)
                                    .orElseGet(() -> view(element)));
        }
    }

    private void print(ProgressLine progress, String lines) {
        progress.makeWayFor(() -> {
            terminal.println(lines);
            terminal.flush();
        });
    }

    private String view(Element element) {
        return switch (element.kind()) {
            case ARRAY -> array(element);
            case ENCODED -> file(element);
            case SCALAR, POINT, INTERVAL, DOMAIN, STRING -> harmless(element.text());
        };
    }

    private String array(Element array) {
        String domain = array.domain().orElseThrow();
        ArrayTable table = new ArrayTable(domain);
        String summary = harmless(domain + " of " + array.cellType().orElseThrow());
        if (table.cells() > MOST_CELLS || table.rows() > MOST_ROWS) {
            return String.format(
                    Locale.ROOT,
                    "%s: %,d cells, not computed.\n  Trim it to see cells, encode it to see a picture, or save it with \\out.",
                    summary,
                    table.cells());
        }
        return table.draw(CharacterArrays.formatted(array), screen.columns()) + summary;
    }

    /** The content goes through a file, since it may be larger than memory and a picture's reader jumps about. */
    private String file(Element element) {
        try {
            Path copy = Files.createTempFile("rasql-", ".preview");
            try {
                try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(copy))) {
                    element.writeTo(out);
                }
                String type = element.mediaType();
                boolean isText = type.startsWith("text/") || type.startsWith("application/json");
                String start = isText ? beginning(copy) : type.startsWith("image/") ? Preview.of(copy, screen) : "";
                return isText && Files.size(copy) <= MOST_TEXT_BYTES
                        ? start
                        : String.format(
                                Locale.ROOT,
                                "%s%s%,d bytes of %s. Save it with \\out.",
                                start,
                                isText ? "...\n" : "",
                                Files.size(copy),
                                element.extension());
            } finally {
                Files.delete(copy);
            }
        } catch (IOException e) {
            throw Failure.cannot("keep the result in a temporary file", e);
        }
    }

    private static String beginning(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return harmless(new String(in.readNBytes(MOST_TEXT_BYTES), StandardCharsets.UTF_8));
        }
    }

    /** Stored text must not steer the terminal. */
    private static String harmless(String text) {
        return text.replace("\r\n", "\n")
                .replaceAll("[\\p{Cc}&&[^\\n\\t]]", "?")
                .stripTrailing();
    }
}
