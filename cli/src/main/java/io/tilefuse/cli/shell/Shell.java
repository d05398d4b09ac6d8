package io.tilefuse.cli.shell;

import io.tilefuse.api.Control;
import io.tilefuse.api.CubeOptions;
import io.tilefuse.api.Engine;
import io.tilefuse.api.MosaicOptions;
import io.tilefuse.api.Request;
import io.tilefuse.api.Result;
import io.tilefuse.api.Session;
import io.tilefuse.api.Upload;
import io.tilefuse.cli.connection.StatementOptions;
import io.tilefuse.cli.connection.TargetDatabase;
import io.tilefuse.cli.output.DescriptionText;
import io.tilefuse.cli.terminal.Failure;
import io.tilefuse.cli.terminal.HomePaths;
import io.tilefuse.cli.terminal.ProgressLine;
import io.tilefuse.cli.terminal.Terminal;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Runs statements and backslash commands, one after another, in one session. */
final class Shell {
    private final Terminal terminal;
    private final TargetDatabase target;
    private final Session session;
    private final ShellOutput output;
    private Request template;
    private Optional<String> saveAs = Optional.empty();
    private boolean timing;
    private boolean ended;

    /** @param template has the engine and the files to begin with */
    Shell(Terminal terminal, TargetDatabase target, Session session, ShellOutput output, Request template) {
        this.terminal = terminal;
        this.target = target;
        this.session = session;
        this.output = output;
        this.template = template;
    }

    boolean hasEnded() {
        return ended;
    }

    void run(Script.Entry entry, Control control) {
        try {
            if (entry.isCommand()) {
                command(ShellCommand.words(entry.text()));
            } else {
                statement(entry.text(), control);
            }
        } catch (InvalidPathException e) {
            throw new Failure("no file can have that name: " + e.getReason());
        } finally {
            terminal.flush();
        }
    }

    private void statement(String text, Control control) {
        long start = System.nanoTime();
        Request request = template.withText(text).withControl(control).withFormatted(saveAs.isEmpty());
        if (template.arguments().isEmpty() || Lexeme.of(text).noneMatch(each -> each.kind() == Lexeme.Kind.PARAMETER)) {
            // Or every statement would send the files to the server.
            request = request.withArguments(List.of());
        }
        try (ProgressLine progress = new ProgressLine(terminal, "Running", control)) {
            if (terminal.isInteractive()) {
                progress.start();
            }
            try (Result result = session.execute(request)) {
                if (saveAs.isPresent() && result.kind() == Result.Kind.RETRIEVAL && result.size() > 0) {
                    List<Path> files = SavedResults.save(result, saveAs.get());
                    saveAs = Optional.empty();
                    progress.makeWayFor(() -> files.forEach(file -> terminal.hint("Saved " + file + ".")));
                } else {
                    output.show(text, result, progress);
                }
            }
        }
        if (timing) {
            terminal.flush();
            terminal.warn(String.format(Locale.ROOT, "Time: %.3f s", (double) (System.nanoTime() - start) / 1e9));
        }
    }

    private void command(List<String> words) {
        ShellCommand command = ShellCommand.named(words.get(0))
                .orElseThrow(() -> new Failure("there is no command " + words.get(0) + ". \\help lists them."));
        List<String> arguments = words.subList(1, words.size());
        if (!command.takes(arguments.size())) {
            throw new Failure("write " + command.usage()
                    + (command == ShellCommand.OUT ? ", with quotes around a name that has blanks" : ""));
        }
        Optional<String> argument = arguments.stream().findFirst();
        switch (command) {
            case HELP -> terminal.print(ShellCommand.help());
            case LIST, DESCRIBE ->
                terminal.print(
                        argument.map(this::describe).orElseGet(() -> DescriptionText.list(target.collections())));
            case FILE -> bind(arguments.stream().map(HomePaths::of).toList());
            case OUT -> {
                saveAs = argument.map(name -> HomePaths.of(name).toString());
                terminal.hint(saveAs.map(name -> "The next result goes to " + name + ".")
                        .orElse("Results are shown."));
            }
            case TIMING -> {
                timing = argument.map(word ->
                                choose(command, word, List.of("on", "off")).equals("on"))
                        .orElse(!timing);
                terminal.hint("Timing is " + (timing ? "on." : "off."));
            }
            case ENGINE -> {
                argument.ifPresent(
                        word -> template = template.withEngine(choose(command, word, List.of(Engine.values()))));
                terminal.hint("The engine is " + template.engine() + ".");
            }
            case QUIT -> ended = true;
        }
    }

    private String describe(String name) {
        return target.isCollection(name)
                ? DescriptionText.of(target.describe(name))
                : DescriptionText.ofFiles(target.describe(
                        new CubeOptions(List.of(name), Optional.empty(), List.of(), false, MosaicOptions.NONE)));
    }

    private void bind(List<Path> files) {
        files.forEach(StatementOptions::requireReadable);
        template = template.withArguments(files.stream().map(Upload::of).toList());
        terminal.hint(
                files.isEmpty()
                        ? "No file is bound."
                        : IntStream.range(0, files.size())
                                .mapToObj(n -> "$" + (n + 1) + " is " + files.get(n))
                                .collect(Collectors.joining(", ", "", ".")));
    }

    private static <T> T choose(ShellCommand command, String word, List<T> choices) {
        return choices.stream()
                .filter(choice -> choice.toString().equalsIgnoreCase(word))
                .findFirst()
                .orElseThrow(() -> new Failure(command + " takes one of " + choices));
    }
}
