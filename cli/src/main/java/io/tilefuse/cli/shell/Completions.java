package io.tilefuse.cli.shell;

import io.tilefuse.api.Description;
import io.tilefuse.api.Engine;
import io.tilefuse.cli.terminal.HomePaths;
import io.tilefuse.engine.Vocabulary;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;

/** Offers the words that may come at the cursor, judging by the lexeme before it. */
final class Completions implements Completer {
    private static final Set<String> BEFORE_COLLECTION = Set.of("from", "into", "update", "collection", "view");
    private static final int MOST_FILES = 10_000;

    private final Supplier<List<Description>> catalog;

    Completions(Supplier<List<Description>> catalog) {
        this.catalog = catalog;
    }

    @Override
    public void complete(LineReader reader, ParsedLine parsed, List<Candidate> candidates) {
        TypedLine line = TypedLine.of(parsed.line(), parsed.cursor());
        // No blank follows, since a bracket, a dot or a semicolon is as likely. After a keyword one is certain.
        words(line)
                .forEach(word -> candidates.add(new Candidate(
                        word,
                        word,
                        null,
                        null,
                        null,
                        null,
                        line.isCommand()
                                ? !word.endsWith("/")
                                : Vocabulary.keywords().contains(word))));
    }

    List<String> words(TypedLine line) {
        return (line.isCommand() ? inCommand(line) : inStatement(line))
                .filter(word -> !word.isEmpty() && word.chars().noneMatch(Character::isISOControl))
                .filter(word ->
                        word.regionMatches(true, 0, line.word(), 0, line.word().length()))
                .distinct()
                .toList();
    }

    private Stream<String> inCommand(TypedLine line) {
        if (line.wordStart() == 0) {
            return Stream.of(ShellCommand.values()).map(ShellCommand::toString);
        }
        return ShellCommand.named(ShellCommand.words(line.before()).get(0)).stream()
                .flatMap(command -> switch (command) {
                    case DESCRIBE -> catalog.get().stream().map(Description::name);
                    case FILE, OUT -> files(line.word()).stream();
                    case TIMING -> Stream.of("on", "off");
                    case ENGINE -> Stream.of(Engine.values()).map(Engine::toString);
                    case HELP, LIST, QUIT -> Stream.empty();
                });
    }

    private Stream<String> inStatement(TypedLine line) {
        String previous = Lexeme.of(line.before())
                .filter(lexeme -> lexeme.kind() != Lexeme.Kind.BLANK && lexeme.kind() != Lexeme.Kind.COMMENT)
                .reduce((earlier, later) -> later)
                .map(Lexeme::lowerCase)
                .orElse("");
        List<Description> all = catalog.get();
        if (BEFORE_COLLECTION.contains(previous)) {
            return all.stream().map(Description::name);
        }
        // The from clause is often typed last. Until then any collection may be meant.
        Set<String> typed = Lexeme.of(line.line()).map(Lexeme::text).collect(Collectors.toSet());
        List<Description> named =
                all.stream().filter(each -> typed.contains(each.name())).toList();
        List<Description> meant = named.isEmpty() ? all : named;
        if (previous.equals(".")) {
            return meant.stream().flatMap(each -> each.fieldNames().stream());
        }
        Stream<String> axes = meant.stream().flatMap(Completions::axes);
        if (previous.equals("along") || (previous.equals("[") && line.word().isEmpty())) {
            return axes;
        }
        return Stream.of(
                        Vocabulary.keywords().stream(),
                        Vocabulary.functions().stream(),
                        all.stream().map(Description::name),
                        axes)
                .flatMap(words -> words);
    }

    private static Stream<String> axes(Description collection) {
        return Stream.concat(
                collection.axisNames().stream(),
                collection.arrays().stream()
                        .flatMap(array -> array.axes().stream())
                        .map(Description.Axis::name));
    }

    private static List<String> files(String start) {
        String folder = start.substring(0, start.lastIndexOf('/') + 1);
        try (Stream<Path> entries = Files.list(HomePaths.of(folder))) {
            return entries.map(entry -> folder + entry.getFileName() + (Files.isDirectory(entry) ? "/" : ""))
                    .filter(name -> name.startsWith(start))
                    .limit(MOST_FILES)
                    .toList();
        } catch (IOException | UncheckedIOException | InvalidPathException nothingToOffer) {
            return List.of();
        }
    }
}
