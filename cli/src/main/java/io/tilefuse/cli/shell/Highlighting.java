package io.tilefuse.cli.shell;

import io.tilefuse.engine.Vocabulary;
import org.jline.reader.Highlighter;
import org.jline.reader.LineReader;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStringBuilder;
import org.jline.utils.AttributedStyle;

/** Colours the line that is being typed. */
final class Highlighting implements Highlighter {
    @Override
    public AttributedString highlight(LineReader reader, String buffer) {
        AttributedStringBuilder line = new AttributedStringBuilder().tabs(4);
        Lexeme.of(buffer).forEach(lexeme -> line.append(lexeme.text(), style(lexeme)));
        return line.toAttributedString();
    }

    private static AttributedStyle style(Lexeme lexeme) {
        AttributedStyle plain = AttributedStyle.DEFAULT;
        return switch (lexeme.kind()) {
            case COMMENT -> plain.faint();
            case STRING, NUMBER -> plain.foreground(AttributedStyle.YELLOW);
            case COMMAND, PARAMETER -> plain.foreground(AttributedStyle.MAGENTA);
            case WORD ->
                Vocabulary.keywords().contains(lexeme.lowerCase())
                        ? plain.foreground(AttributedStyle.GREEN)
                        : Vocabulary.functions().contains(lexeme.lowerCase())
                                ? plain.foreground(AttributedStyle.CYAN)
                                : plain;
            case BLANK, SIGN -> plain;
        };
    }
}
