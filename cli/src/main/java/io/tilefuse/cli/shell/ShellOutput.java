package io.tilefuse.cli.shell;

import io.tilefuse.api.Element;
import io.tilefuse.api.Result;
import io.tilefuse.cli.output.DescriptionText;
import io.tilefuse.cli.terminal.ProgressLine;
import io.tilefuse.cli.terminal.Terminal;
import java.util.Optional;

/** How the shell shows a result. */
interface ShellOutput {
    /** Shows each element, and keeps the progress bar out of its way. */
    void show(String statement, Result result, ProgressLine progress);

    /** For a script: each element whole and without ornament, followed by a line break. */
    static ShellOutput plain(Terminal terminal) {
        return (statement, result, progress) -> {
            if (!result.summary().isEmpty()) {
                terminal.flush();
                terminal.warn(DescriptionText.visible(result.summary()));
            }
            for (Element element : result) {
                Optional<String> text = CharacterArrays.textOf(statement, element);
                if (text.isPresent()) {
                    terminal.println(text.get());
                } else {
                    terminal.write(element::writeFormatted);
                    terminal.print(element.kind() == Element.Kind.ARRAY ? "" : "\n");
                }
            }
        };
    }
}
