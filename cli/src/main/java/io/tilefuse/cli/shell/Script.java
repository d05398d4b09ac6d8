package io.tilefuse.cli.shell;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Cuts text into statements and backslash commands. It reads no further than the end of each, so a program at the other
 * end of a pipe gets an answer before it sends more.
 *
 * <p>A semicolon ends a statement unless it is in a string, in a comment, or between the rows of an array literal.
 */
final class Script {
    private static final int MOST_CHARACTERS = 1 << 26;
    private static final int END = -1;
    private static final int BYTE_ORDER_MARK = 0xFEFF;

    /**
     * A statement without its semicolon, or a command's line.
     *
     * @param line where it starts, counted from 1
     * @param finished false if the text ended before the statement did
     */
    record Entry(String text, int line, boolean finished) {
        boolean isCommand() {
            return text.startsWith("\\") || ShellCommand.named(text.strip()).isPresent();
        }
    }

    private final BufferedReader reader;
    private final StringBuilder text = new StringBuilder();
    private int line = 1;

    Script(Reader reader) {
        this.reader = new BufferedReader(reader);
    }

    static List<Entry> entries(String text) {
        Script script = new Script(new StringReader(text));
        List<Entry> entries = new ArrayList<>();
        try {
            for (Optional<Entry> next = script.next(); next.isPresent(); next = script.next()) {
                entries.add(next.get());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return entries;
    }

    Optional<Entry> next() throws IOException {
        int first;
        do {
            text.setLength(0);
            first = takeOutsideComments();
        } while (first == ';' || first == BYTE_ORDER_MARK || Character.isWhitespace(first));
        if (first == END) {
            return Optional.empty();
        }
        int start = line;
        if (first == '\\') {
            takeRestOfLine();
            return Optional.of(new Entry(text.toString().strip(), start, true));
        }
        boolean finished = takeStatement(first);
        return Optional.of(new Entry(text.substring(0, text.length() - (finished ? 1 : 0)), start, finished));
    }

    private boolean takeStatement(int first) throws IOException {
        boolean inLiteral = false;
        int previous = END;
        for (int next = first; next != END; next = takeOutsideComments()) {
            if (next == ';' && !inLiteral) {
                return true;
            }
            if (next == '"') {
                takeRestOfString();
            }
            inLiteral = inLiteral ? next != '>' : previous == '<' && next == '[';
            previous = Character.isWhitespace(next) ? previous : next;
        }
        return false;
    }

    /** A comment counts as a blank. */
    private int takeOutsideComments() throws IOException {
        int next = take();
        if ((next == '-' || next == '/') && peek() == next) {
            takeRestOfLine();
            return ' ';
        }
        return next;
    }

    private void takeRestOfLine() throws IOException {
        int next;
        do {
            next = take();
        } while (next != END && next != '\n' && next != '\r');
    }

    private void takeRestOfString() throws IOException {
        for (int next = take(); next != END && next != '"'; next = take()) {
            if (next == '\\') {
                take();
            }
        }
    }

    private int take() throws IOException {
        int next = reader.read();
        if (text.length() > MOST_CHARACTERS) {
            throw new IOException("a statement has more than " + MOST_CHARACTERS + " characters");
        }
        if (next != END) {
            text.append((char) next);
        }
        if (next == '\n' || (next == '\r' && peek() != '\n')) {
            line++;
        }
        return next;
    }

    private int peek() throws IOException {
        reader.mark(1);
        int next = reader.read();
        reader.reset();
        return next;
    }
}
