package io.tilefuse.cli;

import io.tilefuse.cli.terminal.ExitCode;
import io.tilefuse.cli.terminal.Failure;
import io.tilefuse.cli.terminal.Terminal;
import io.tilefuse.engine.Database;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.RunLast;
import picocli.CommandLine.UnmatchedArgumentException;

/** Chooses the command that the arguments ask for, and turns its end into an exit code. */
public final class Main {

    private Main() {}

    @SuppressWarnings("SystemConsoleNull")
    public static void main(String[] arguments) {
        // Or Java 22 to 24 have a console even in a pipe.
        System.setProperty("jdk.console", "java.base");
        System.getProperties().putIfAbsent("java.util.logging.SimpleFormatter.format", "rasql: %5$s%6$s%n");
        // No option has such a type, and picocli would load them all.
        System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
        // Not System.out, which would hide a closed pipe or a full disk.
        Terminal terminal =
                new Terminal(System.in, new FileOutputStream(FileDescriptor.out), System.err, System.console() != null);
        HeadStart.beginFor(List.of(arguments));
        System.exit(run(terminal, arguments));
    }

    static int run(Terminal terminal, String... arguments) {
        CommandLine commands = Commands.neededBy(terminal, List.of(arguments))
                .setOut(new PrintWriter(terminal.out(), true, StandardCharsets.UTF_8))
                .setExpandAtFiles(false)
                .setOverwrittenOptionsAllowed(true)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setAllowSubcommandsAsOptionParameters(true)
                .setExecutionStrategy(Main::execute)
                .setParameterExceptionHandler((mistake, given) -> {
                    terminal.warn(usageAdvice(mistake));
                    return ExitCode.FAILURE;
                })
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    terminal.report(failure);
                    return ExitCode.FAILURE;
                });
        commands.getCommandSpec().version("Tilefuse " + Database.version());
        try {
            int exitCode = commands.execute(arguments);
            terminal.flush();
            return exitCode;
        } catch (Failure | Error failure) {
            terminal.report(failure);
            return ExitCode.FAILURE;
        }
    }

    private static int execute(ParseResult parsed) {
        // In "rasql --db x serve" the option would go to a command that never runs.
        if (parsed.hasSubcommand() && !parsed.matchedOptions().isEmpty()) {
            CommandLine subcommand = parsed.subcommand().commandSpec().commandLine();
            throw new ParameterException(subcommand, "put the options after the word " + subcommand.getCommandName());
        }
        for (ParseResult command = parsed; command != null; command = command.subcommand()) {
            requireOneValueEach(command);
        }
        return new RunLast().execute(parsed);
    }

    /** Scripts keep options in a variable and then repeat some. That is harmless unless the values differ. */
    private static void requireOneValueEach(ParseResult command) {
        for (OptionSpec option : command.matchedOptions()) {
            if (!option.isMultiValue()
                    && Set.copyOf(option.originalStringValues()).size() > 1) {
                throw new ParameterException(
                        command.commandSpec().commandLine(), option.longestName() + " is given two different values");
            }
        }
    }

    private static String usageAdvice(ParameterException mistake) {
        String suggestion = mistake instanceof UnmatchedArgumentException unmatched ? suggestion(unmatched) : "";
        String command = mistake.getCommandLine().getCommandSpec().qualifiedName();
        return "rasql: " + mistake.getMessage() + "\n  " + suggestion + "See " + command + " --help.";
    }

    private static String suggestion(UnmatchedArgumentException mistake) {
        String word = mistake.getUnmatched().get(0);
        // picocli offers whatever shares two letters with the word.
        List<String> near = mistake.getSuggestions().stream()
                .filter(name -> name.regionMatches(true, 0, word, 0, 1))
                .toList();
        boolean mayBeStatement =
                !mistake.isUnknownOption() && mistake.getCommandLine().getParent() == null;
        return (near.isEmpty() ? "" : "Did you mean " + String.join(" or ", near) + "? ")
                + (mayBeStatement ? "A statement goes in quotes after -q, and a script is run as rasql < FILE. " : "");
    }
}
