package io.tilefuse.cli.shell;

import java.util.List;
import org.jline.reader.CompletingParsedLine;

/** A line as JLine's completion needs it: cut at the start of the word under the cursor. */
record TypedLine(String line, int cursor, int wordStart) implements CompletingParsedLine {
    static TypedLine of(String line, int cursor) {
        int start = cursor;
        if (line.startsWith("\\")) {
            boolean inQuotes = line.chars().limit(cursor).filter(c -> c == '"').count() % 2 == 1;
            start = line.lastIndexOf(inQuotes ? '"' : ' ', cursor - 1) + (inQuotes ? 0 : 1);
        } else {
            while (start > 0 && Character.isJavaIdentifierPart(line.charAt(start - 1))) {
                start--;
            }
        }
        return new TypedLine(line, cursor, start);
    }

    boolean isCommand() {
        return line.startsWith("\\");
    }

    String before() {
        return line.substring(0, wordStart);
    }

    @Override
    public String word() {
        return line.substring(wordStart, cursor).replace("\"", "");
    }

    @Override
    public int wordCursor() {
        return word().length();
    }

    @Override
    public int wordIndex() {
        return 0;
    }

    @Override
    public List<String> words() {
        return List.of(word());
    }

    /** Quotes a file's name or a name in a statement, if it needs that. A folder's stays open for the rest. */
    @Override
    public CharSequence escape(CharSequence candidate, boolean complete) {
        String text = candidate.toString();
        if (isCommand()) {
            return text.contains(" ") ? "\"" + text + (complete && !text.endsWith("/") ? "\"" : "") : text;
        }
        return !complete || text.matches("\\w+") ? text : "\"" + text.replaceAll("[\"\\\\]", "\\\\$0") + "\"";
    }

    @Override
    public int rawWordCursor() {
        return cursor - wordStart;
    }

    @Override
    public int rawWordLength() {
        return rawWordCursor();
    }
}
