package io.tilefuse.cli.output;

import io.tilefuse.api.Element;
import io.tilefuse.api.Result;
import io.tilefuse.cli.output.OutputOptions.Mode;
import io.tilefuse.cli.terminal.Terminal;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;

/** Prints a result in rasdaman's words, which scripts depend on, or saves it in files. */
public final class ResultPrinter {
    private final Terminal terminal;
    private final OutputOptions options;

    public ResultPrinter(Terminal terminal, OutputOptions options) {
        this.terminal = terminal;
        this.options = options;
    }

    /** Prints a line that is no result, unless the command is quiet. */
    public void announce(String line) {
        if (!options.isQuiet()) {
            terminal.println(line);
        }
    }

    public void print(Result result) {
        if (!options.isQuiet() && !result.summary().isEmpty()) {
            terminal.flush();
            terminal.warn(DescriptionText.visible(result.summary())); // Standard output has only rasdaman's lines.
        }
        if (options.mode() == Mode.NONE) {
            computeUnseen(result);
            return;
        }
        if (result.kind() == Result.Kind.UPDATE) {
            return;
        }
        if (options.mode() == Mode.FILE) {
            options.names().requireNamesFor(result.size(), "--outfile");
        }
        announce("Query result collection has " + result.size() + " element(s):");
        for (int n = 0; n < result.size(); n++) {
            Element element = result.get(n);
            if (n == 0 && options.showsType()) {
                announceType(element.schema(), result.size());
            }
            if (options.mode() == Mode.FILE) {
                save(element, n + 1);
            } else {
                show(element, n + 1);
            }
        }
    }

    /** Cells are computed when they are written, and the exit code must tell whether they can be. */
    private void computeUnseen(Result result) {
        for (Element element : result) {
            terminal.write(unused -> element.writeTo(OutputStream.nullOutputStream()));
        }
    }

    private void announceType(String schema, int count) {
        announce("  Oid...................: ");
        announce("  Type Structure........: set<" + schema + ">");
        announce("  Type Schema...........: set< " + schema + " >");
        announce("  Number of entries.....: " + count);
        announce("  Element Type Schema...: " + schema);
    }

    private void show(Element element, int number) {
        String label = options.isQuiet() ? "" : label(element, number);
        if (options.mode() == Mode.FORMATTED && element.kind() == Element.Kind.ARRAY) {
            announce(label);
            terminal.write(element::writeFormatted);
            return;
        }
        boolean hex = options.mode() == Mode.HEX && isObject(element);
        terminal.print(label);
        try {
            terminal.write(out -> element.writeTo(hex ? new HexOutput(out) : out));
        } finally {
            // After a failure too, so that the closing lines stand by themselves.
            terminal.println("");
        }
    }

    private void save(Element element, int number) {
        Path file = Path.of(options.names().name(number) + "." + element.extension());
        OutputFiles.write(file, out -> writeFile(element, out));
        announce(label(element, number) + "going into file " + file + "... ok.");
    }

    private static void writeFile(Element element, OutputStream out) throws IOException {
        element.writeTo(out);
        if (element.kind() == Element.Kind.SCALAR || element.kind() == Element.Kind.STRING) {
            out.write('\n');
        }
    }

    private static String label(Element element, int number) {
        return "  Result " + (isObject(element) ? "object " : "element ") + number + ": ";
    }

    public static boolean isObject(Element element) {
        return element.kind() == Element.Kind.ARRAY || element.kind() == Element.Kind.ENCODED;
    }
}
