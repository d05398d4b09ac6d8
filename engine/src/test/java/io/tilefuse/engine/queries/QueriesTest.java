package io.tilefuse.engine.queries;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/** Runs the query files and the examples of the docs. {@code -Dscripts=REGEX} picks some by their file names. */
class QueriesTest {
    /** The examples of these pages have millions of cells, and run in one variant only. */
    private static final Set<String> LARGE = Set.of("reuse.md");

    private static final List<ScriptDatabase> SESSIONS = new ArrayList<>();

    @BeforeAll
    static void open(@TempDir Path folder) {
        Variant.COVERING.forEach(
                variant -> SESSIONS.add(new ScriptDatabase(variant, folder.resolve("db" + SESSIONS.size()))));
    }

    @AfterAll
    static void closeWithoutHavingFallenBack() {
        long fallbacks = SESSIONS.stream().mapToLong(ScriptDatabase::fallbacks).sum();
        SESSIONS.forEach(ScriptDatabase::close);
        assertThat(fallbacks).as("kernels that fell back").isZero();
    }

    @TestFactory
    List<DynamicNode> queryFiles() throws IOException {
        return scripts(Path.of("src/test/resources/queries"), ".rasql", QueryFile::cases);
    }

    @TestFactory
    List<DynamicNode> docs() throws IOException {
        return scripts(
                Path.of("../docs"),
                ".md",
                (name, page) -> Stream.concat(setUp(name).stream(), Examples.cases(name, page).stream())
                        .toList());
    }

    @TestFactory
    List<DynamicNode> readme() throws IOException {
        return scripts(Path.of(".."), "README.md", Examples::cases);
    }

    /** A page whose examples need imported arrays has a query file that makes them. */
    private static List<Case> setUp(String page) {
        Path file = Path.of("src/test/resources/pages", page.replace(".md", ".rasql"));
        try {
            return Files.exists(file) ? QueryFile.cases(file.toString(), Files.readString(file)) : List.of();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static List<DynamicNode> scripts(Path folder, String ending, BiFunction<String, String, List<Case>> reader)
            throws IOException {
        List<DynamicNode> scripts = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.sorted().toList()) {
                String name = file.getFileName().toString();
                if (name.endsWith(ending) && name.matches(".*(" + System.getProperty("scripts", "") + ").*")) {
                    scripts.add(script(name, reader.apply(name, Files.readString(file))));
                }
            }
        }
        return scripts;
    }

    private static DynamicNode script(String name, List<Case> cases) {
        List<ScriptDatabase> sessions = SESSIONS.stream()
                .filter(session -> !LARGE.contains(name) || session.variant().isQuickest())
                .toList();
        Stream<DynamicNode> tests = cases.stream().map(each -> dynamicTest(each.place(), () -> check(each, sessions)));
        Executable clear = () -> SESSIONS.parallelStream().forEach(ScriptDatabase::clear);
        return dynamicContainer(name, Stream.concat(tests, Stream.of(dynamicTest("drop everything", clear))));
    }

    /** Every session takes the step even if it fails in another, so that they all hold the same data afterwards. */
    private static void check(Case step, List<ScriptDatabase> sessions) {
        List<String> failures = sessions.parallelStream()
                .flatMap(session -> step.failureIn(session).stream())
                .toList();
        if (!failures.isEmpty()) {
            throw new AssertionError("%s failed in %d of %d variants%n%s"
                    .formatted(step.place(), failures.size(), sessions.size(), failures.get(0)));
        }
    }
}
