package io.tilefuse.cli.shell;

import io.tilefuse.api.Description;
import io.tilefuse.cli.terminal.PrivateFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jline.reader.EOFError;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jline.utils.AttributedString;
import org.jline.utils.InfoCmp;
import org.jspecify.annotations.Nullable;

/** The keyboard and the screen of a person who uses the shell. */
final class LineEditor implements AutoCloseable {
    private static final int USUAL_COLUMNS = 80;
    private static final int USUAL_ROWS = 24;

    private final Terminal terminal;
    private final LineReader reader;

    /** @param onInterrupt runs when Ctrl-C is pressed while no line is being read */
    LineEditor(Path history, Supplier<List<Description>> catalog, Runnable onInterrupt) throws IOException {
        // Or Ctrl-C arrives twice, as a key and as an interrupt, and the second can drop the next line.
        System.setProperty(TerminalBuilder.PROP_SOFTWARE_SIGNALS, "false");
        // Asking the terminal how it draws graphemes would swallow what has been typed ahead.
        terminal = TerminalBuilder.builder()
                .system(true)
                .graphemeCluster(false)
                .dumb(true)
                .encoding(StandardCharsets.UTF_8)
                .build();
        terminal.handle(Terminal.Signal.INT, signal -> onInterrupt.run());
        reader = LineReaderBuilder.builder()
                .terminal(terminal)
                .appName("rasql")
                .parser(LineEditor::parse)
                .highlighter(new Highlighting())
                .completer(new Completions(catalog))
                .variable(LineReader.HISTORY_FILE, kept(history))
                .variable(LineReader.SECONDARY_PROMPT_PATTERN, "%P ...> ")
                // Or != would recall a line of the history, and backslashes would vanish.
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                .option(LineReader.Option.CASE_INSENSITIVE, true)
                .option(LineReader.Option.HISTORY_IGNORE_SPACE, false)
                .option(LineReader.Option.INSERT_TAB, true)
                .build();
    }

    /** A history that cannot be kept from other accounts, as in a home that is read-only, lasts only for this session. */
    private static @Nullable Path kept(Path history) {
        try {
            PrivateFiles.claim(history);
            return history;
        } catch (IOException e) {
            return null;
        }
    }

    private static ParsedLine parse(String line, int cursor, Parser.ParseContext context) {
        if (context == Parser.ParseContext.ACCEPT_LINE
                && !Script.entries(line).stream().allMatch(LineEditor::isOver)) {
            throw new EOFError(-1, -1, "the statement has no semicolon yet");
        }
        return TypedLine.of(line, Math.min(cursor, line.length()));
    }

    /** Who forgets a semicolon and goes on to a command gets a syntax error, rather than a prompt that ignores all. */
    private static boolean isOver(Script.Entry entry) {
        return entry.finished()
                || entry.isCommand()
                || Lexeme.of(entry.text()).anyMatch(lexeme -> lexeme.kind() == Lexeme.Kind.COMMAND);
    }

    /** Waits for whole statements. Ctrl-C gives none, and Ctrl-D gives the command to quit. */
    List<Script.Entry> read(String prompt) {
        try {
            return Script.entries(reader.readLine(prompt));
        } catch (UserInterruptException dropped) {
            return List.of();
        } catch (EndOfFileException end) {
            return Script.entries(ShellCommand.QUIT.toString());
        } finally {
            // JLine handles Ctrl-C by interrupting this thread, and can leave the flag set for whatever comes next.
            Thread.interrupted();
        }
    }

    int columns() {
        return terminal.getColumns() > 0 ? terminal.getColumns() : USUAL_COLUMNS;
    }

    int rows() {
        return terminal.getRows() > 0 ? terminal.getRows() : USUAL_ROWS;
    }

    boolean hasColours() {
        Integer colours = terminal.getNumericCapability(InfoCmp.Capability.max_colors);
        return colours != null && colours >= 256;
    }

    String spell(AttributedString text) {
        return text.toAnsi(terminal);
    }

    @Override
    public void close() throws IOException {
        terminal.close();
    }
}
