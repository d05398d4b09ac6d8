package io.tilefuse.ogc.wcs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.tilefuse.api.RasqlException;
import io.tilefuse.ogc.ows.OwsException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs the lines {@code request --> answer} of {@code resources/wcps} and of the manual. Bars stand between several results.
 * An answer {@code error CODE words} is a refusal with that number or code, whose message has the words.
 */
class WcpsScriptsTest {
    @TestFactory
    Stream<DynamicTest> scripts() throws IOException {
        List<String> lines = new ArrayList<>();
        try (Stream<Path> files = Files.list(SampleCoverages.RESOURCES.resolve("wcps"))) {
            for (Path file : files.sorted().toList()) {
                lines.addAll(Files.readAllLines(file));
            }
        }
        return cases(lines.stream());
    }

    @TestFactory
    Stream<DynamicTest> manual() throws IOException {
        Matcher blocks = Pattern.compile("(?s)```wcps\n(.*?)```").matcher(Files.readString(Path.of("../docs/wcps.md")));
        return cases(blocks.results().flatMap(block -> block.group(1).lines()));
    }

    private static Stream<DynamicTest> cases(Stream<String> lines) {
        return lines.filter(line -> !line.isBlank() && !line.startsWith("#"))
                .map(line -> line.split("-->", 2))
                .map(sides ->
                        DynamicTest.dynamicTest(sides[0].strip(), () -> check(sides[0].strip(), sides[1].strip())));
    }

    private static void check(String request, String expected) throws IOException {
        SampleCoverages samples = SampleCoverages.get();
        if (!expected.startsWith("error ")) {
            assertThat(results(samples.text(request))).isEqualTo(expected);
            return;
        }
        Throwable refusal = catchThrowable(() -> samples.text(request));
        assertThat(refusal).isInstanceOfAny(RasqlException.class, OwsException.class);
        String[] wanted = (expected + " ").split(" ", 3);
        String code = refusal instanceof RasqlException mistake
                ? Integer.toString(mistake.number())
                : ((OwsException) refusal).code();
        assertThat(code).as(refusal.getMessage()).isEqualTo(wanted[1]);
        assertThat(refusal.getMessage()).contains(wanted[2].strip());
    }

    private static String results(String answer) {
        return answer.startsWith("--")
                ? Pattern.compile("\r\n\r\n(.*)\r\n")
                        .matcher(answer)
                        .results()
                        .map(part -> part.group(1))
                        .collect(Collectors.joining(" | "))
                : answer;
    }
}
