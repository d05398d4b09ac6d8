package io.tilefuse.cli.shell;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the shell does by itself. Each is a backslash and its name, or any start of the name. */
enum ShellCommand {
    HELP("", "Shows this"),
    LIST("", "Lists the collections"),
    DESCRIBE("NAME", "Shows the axes, types and size of a collection or of files"),
    FILE("[FILE]...", "Binds $1, $2 and so on. Without a file, unbinds them"),
    OUT("[FILE]", "Saves the next result. %d in the name is an element's number"),
    TIMING("[on|off]", "Shows how long each statement takes"),
    ENGINE("[NAME]", "Chooses auto, interpreter, source or bytecode"),
    QUIT("", "Leaves, as Ctrl-D does");

    private static final Pattern WORD = Pattern.compile("\"([^\"]*)\"|'([^']*)'|(\\S+)");

    /** What people try when they know no command yet. */
    private static final Map<String, String> OTHER_SPELLINGS =
            Map.of("\\?", "\\help", "help", "\\help", "exit", "\\quit", "quit", "\\quit");

    private final String arguments;
    private final String meaning;

    ShellCommand(String arguments, String meaning) {
        this.arguments = arguments;
        this.meaning = meaning;
    }

    /** The command that a word such as {@code \d} stands for. */
    static Optional<ShellCommand> named(String word) {
        String lowerCase = word.toLowerCase(Locale.ROOT);
        String start = OTHER_SPELLINGS.getOrDefault(lowerCase, lowerCase);
        return Stream.of(values())
                .filter(command -> start.length() > 1 && command.toString().startsWith(start))
                .findFirst();
    }

    /** The words of a command's line. A backslash is an ordinary character, since Windows has it in paths. */
    static List<String> words(String line) {
        return WORD.matcher(line.replaceFirst("\\s*;$", ""))
                .results()
                .map(word -> word.group(word.start(1) >= 0 ? 1 : word.start(2) >= 0 ? 2 : 3))
                .toList();
    }

    static String help() {
        return Stream.of(values())
                .map(command -> String.format("  %-22s%s\n", command.usage(), command.meaning))
                .collect(Collectors.joining(
                        "",
                        "A statement ends with a semicolon. Tab completes a word, and Ctrl-C stops a statement.\n\n",
                        "\nTry: select marray x in [0:3,0:5] values x[0] * x[1];\n"));
    }

    boolean takes(int count) {
        return switch (this) {
            case HELP, LIST, QUIT -> count == 0;
            case FILE -> true;
            case DESCRIBE, OUT, TIMING, ENGINE -> count <= 1;
        };
    }

    String usage() {
        return (this + " " + arguments).strip();
    }

    @Override
    public String toString() {
        return "\\" + name().toLowerCase(Locale.ROOT);
    }
}
