package io.tilefuse.cli.shell;

import io.tilefuse.api.Element;
import io.tilefuse.api.Result;
import io.tilefuse.cli.output.NameTemplate;
import io.tilefuse.cli.output.OutputFiles;
import io.tilefuse.cli.output.ResultPrinter;
import io.tilefuse.cli.terminal.Failure;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.regex.Pattern;

/** What the shell's {@code \out} does with a result. */
final class SavedResults {
    private static final Pattern FOR_RAW_CELLS = Pattern.compile("(?is).*\\.(raw|bin)");

    private SavedResults() {}

    /** Texts share a file, with a line each. An array needs one of its own. */
    static List<Path> save(Result result, String name) {
        NameTemplate names = new NameTemplate(name);
        Element first = result.get(0);
        if (first.kind() == Element.Kind.ARRAY && !FOR_RAW_CELLS.matcher(name).matches()) {
            throw new Failure("the result is raw cells, which " + name + " would not be taken for."
                    + "\n  Choose a format, as in encode(a, \"png\"), or end the name in .raw.");
        }
        boolean texts = !ResultPrinter.isObject(first);
        if (!texts) {
            names.requireNamesFor(result.size(), "the name");
        }
        IntFunction<Element> elements = n -> n == 0 ? first : result.get(n);
        List<Path> files = new ArrayList<>();
        for (int n = 0; n < (texts ? 1 : result.size()); n++) {
            int number = n;
            files.add(Path.of(names.name(n + 1)));
            OutputFiles.write(
                    files.get(n),
                    texts
                            ? out -> writeLines(elements, result.size(), out)
                            : out -> elements.apply(number).writeTo(out));
        }
        return files;
    }

    private static void writeLines(IntFunction<Element> elements, int count, OutputStream out) throws IOException {
        for (int n = 0; n < count; n++) {
            elements.apply(n).writeTo(out);
            out.write('\n');
        }
    }
}
