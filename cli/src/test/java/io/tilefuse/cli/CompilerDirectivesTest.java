package io.tilefuse.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** HotSpot ignores a directive that matches nothing, so a class that has moved would silently lose its fast code. */
class CompilerDirectivesTest {
    @Test
    void eachOfOurPatternsMatchesAMethod() throws IOException {
        List<String> methods = ArchitectureTest.CLASSES.stream()
                .flatMap(type -> type.getCodeUnits().stream())
                .map(method -> method.getOwner().getName().replace('.', '/') + "." + method.getName())
                .toList();
        List<String> patterns = Pattern.compile("\"(io/tilefuse/.*)\"")
                .matcher(Files.readString(Path.of("../config/server-jit.json")))
                .results()
                // ArchUnit counts a lambda as part of the method around it.
                .map(found -> found.group(1)
                        .replace(".lambda*", ".*")
                        .replace(".", "\\.")
                        .replace("*", ".*"))
                .toList();

        assertThat(patterns)
                .isNotEmpty()
                .filteredOn(pattern ->
                        methods.stream().noneMatch(Pattern.compile(pattern).asMatchPredicate()))
                .isEmpty();
    }
}
