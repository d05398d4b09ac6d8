package io.tilefuse.cli.output;

import io.tilefuse.cli.terminal.Failure;
import io.tilefuse.cli.terminal.Terminal;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Names and writes the files that results go into. */
public final class OutputFiles {
    // Only %d, %4d, %04d and %% mean anything. The rest of a template is text.
    private static final Pattern PLACEHOLDER = Pattern.compile("%%|%(0?)(\\d{0,2})d");

    private final String template;

    public OutputFiles(String template) {
        this.template = template;
    }

    /** Refuses to let results overwrite each other. */
    public void requireNamesFor(int count, String place) {
        if (count > 1 && name(1, "").equals(name(2, ""))) {
            throw new Failure(
                    "all " + count + " results would go into one file. Put %d in " + place + " for their number.");
        }
    }

    Path name(int number, String extension) {
        return Path.of(expanded(number) + "." + extension);
    }

    public Path name(int number) {
        return Path.of(expanded(number));
    }

    private String expanded(int number) {
        return PLACEHOLDER.matcher(template).replaceAll(found -> expand(found, number));
    }

    /** Writes the whole file or, if anything fails, leaves all as it was. */
    public static void write(Path file, Terminal.Writing content) {
        // Beside the target, since only there a move is atomic. Files.createTempFile would make it private.
        Path partial = file.resolveSibling(".rasql-" + UUID.randomUUID() + ".part");
        // Ctrl-C runs no finally block.
        partial.toFile().deleteOnExit();
        try {
            try (OutputStream out =
                    new BufferedOutputStream(Files.newOutputStream(partial, StandardOpenOption.CREATE_NEW))) {
                content.to(out);
            }
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw Failure.cannot("write " + file, e);
        } finally {
            partial.toFile().delete();
        }
    }

    private static String expand(MatchResult placeholder, int number) {
        if (placeholder.group().equals("%%")) {
            return "%";
        }
        String digits = Integer.toString(number);
        String padding = placeholder.group(1).isEmpty() ? " " : "0";
        int width = Integer.parseInt("0" + placeholder.group(2));
        return padding.repeat(Math.max(0, width - digits.length())) + digits;
    }
}
