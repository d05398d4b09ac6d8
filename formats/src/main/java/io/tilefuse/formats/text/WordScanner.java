package io.tilefuse.formats.text;

import io.tilefuse.api.ErrorCode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Cuts text into words, and tells what stood between each word and the one before it. */
final class WordScanner {
    /** Longer than any double written out in full. A longer word is cut here, and is no number. */
    static final int MOST_WORD_BYTES = 1100;

    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xef, (byte) 0xbb, (byte) 0xbf};
    private static final String SEPARATORS = " \t\r\n\f{}[](),;\"'";
    private static final boolean[] IS_SEPARATOR = new boolean[256];

    static {
        SEPARATORS.chars().forEach(separator -> IS_SEPARATOR[separator] = true);
    }

    /** What separates two words on a line. Of several, the last in this list counts. */
    enum Gap {
        NONE("nothing"),
        QUOTE("a quote"),
        BLANK("a blank"),
        TAB("a tab"),
        COMMA("a comma"),
        SEMICOLON("a semicolon"),
        QUOTED_COMMA("a comma inside quotes"),
        EMPTY_FIELD("an empty field"),
        BRACKET("a bracket"),
        LINE_BREAK("a line break");

        private final String description;

        Gap(String description) {
            this.description = description;
        }

        @Override
        public String toString() {
            return description;
        }
    }

    private final InputStream in;
    private final boolean decimalComma;
    private final byte[] buffer = new byte[32 * 1024];
    private final byte[] word = new byte[MOST_WORD_BYTES];
    private int position;
    private int limit;
    private int length;
    private long line = 1;
    private Gap gap = Gap.LINE_BREAK;
    private boolean nested;
    private boolean quoted;
    private boolean parenthesized;

    /** With {@code decimalComma}, a comma that joins a word to a digit is part of the word. */
    WordScanner(InputStream in, boolean decimalComma) throws IOException {
        this.in = in;
        this.decimalComma = decimalComma;
        this.limit = in.readNBytes(buffer, 0, buffer.length);
        this.position = Arrays.equals(buffer, 0, 3, BYTE_ORDER_MARK, 0, 3) ? 3 : 0;
    }

    /** Moves to the next word, if there is one. */
    boolean next() throws IOException {
        gap = length == 0 ? Gap.LINE_BREAK : Gap.NONE;
        int last = skipGap();
        length = 0;
        int next = peek(0);
        for (; next >= 0 && (!IS_SEPARATOR[next] || isDecimalComma(next)); next = peek(0)) {
            if (next == 0) {
                throw ErrorCode.CONVERSION_FAILED
                        .error("line %d has a zero byte, so the file is not UTF-8 text", line)
                        .advise("If it is UTF-16 or a workbook, save it as CSV in UTF-8.");
            }
            if (length < word.length) {
                word[length++] = (byte) next;
            }
            position++;
        }
        parenthesized = last == '(' && next == ')';
        return length > 0;
    }

    /** Moves to the end of the line. */
    void skipLine() throws IOException {
        for (int next = peek(0); next > 0 && next != '\n' && next != '\r'; next = peek(0)) {
            position++;
        }
    }

    /** The word is the first {@link #length} of these bytes. */
    byte[] bytes() {
        return word;
    }

    int length() {
        return length;
    }

    String word() {
        return new String(word, 0, length, StandardCharsets.UTF_8);
    }

    long line() {
        return line;
    }

    Gap gap() {
        return gap;
    }

    /** Whether a brace or a square bracket has opened, so that the text is not a table. */
    boolean nested() {
        return nested;
    }

    /** Whether the word stands alone in parentheses. */
    boolean parenthesized() {
        return parenthesized;
    }

    /** Returns the gap's last byte. */
    private int skipGap() throws IOException {
        int last = 0;
        int delimiter = 0;
        for (int next = peek(0); next >= 0 && IS_SEPARATOR[next]; next = peek(0)) {
            Gap found = switch (next) {
                case '\r', '\n' -> Gap.LINE_BREAK;
                case '{', '[', '}', ']', '(', ')' -> Gap.BRACKET;
                case ',' -> quoted ? Gap.QUOTED_COMMA : Gap.COMMA;
                case ';' -> Gap.SEMICOLON;
                case '\t' -> Gap.TAB;
                case '"', '\'' -> Gap.QUOTE;
                default -> Gap.BLANK;
            };
            if (found == Gap.COMMA || found == Gap.SEMICOLON || found == Gap.TAB) {
                found = next == delimiter ? Gap.EMPTY_FIELD : found;
                delimiter = next;
            }
            gap = found.compareTo(gap) > 0 ? found : gap;
            line += next == '\r' || (next == '\n' && last != '\r') ? 1 : 0;
            quoted = found != Gap.LINE_BREAK && quoted != (next == '"');
            nested |= next == '{' || next == '[';
            last = next;
            position++;
        }
        return last;
    }

    private boolean isDecimalComma(int next) throws IOException {
        return decimalComma && next == ',' && peek(1) >= '0' && peek(1) <= '9';
    }

    private int peek(int ahead) throws IOException {
        if (position + ahead >= limit) {
            limit -= position;
            System.arraycopy(buffer, position, buffer, 0, limit);
            position = 0;
            limit += in.readNBytes(buffer, limit, buffer.length - limit);
        }
        return position + ahead < limit ? buffer[position + ahead] & 0xff : -1;
    }
}
