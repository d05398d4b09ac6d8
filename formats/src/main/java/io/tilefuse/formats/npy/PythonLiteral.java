package io.tilefuse.formats.npy;

import io.tilefuse.api.RasqlException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The part of Python that a header uses. Tuples are read as lists, and integers as {@code Long}s. */
final class PythonLiteral {
    private static final int MOST_DEPTH = 64;

    /** Python 2 wrote an L after long integers, and a u before texts. */
    private static final Pattern WORD = Pattern.compile("(\\d{1,18})L?|True|False|u?(['\"])");

    private static final Pattern ESCAPE =
            Pattern.compile("x(\\p{XDigit}{2})|u(\\p{XDigit}{4})|U00(0\\p{XDigit}{5})|(.)");

    private final String text;
    private int at;

    private PythonLiteral(String text) {
        this.text = text;
    }

    static Object parse(String text) {
        PythonLiteral reader = new PythonLiteral(text.strip());
        Object value = reader.value(0);
        if (reader.at < reader.text.length()) {
            throw reader.malformed();
        }
        return value;
    }

    /** A text as Python reads it, in ASCII. */
    static String quote(String text) {
        return text.codePoints()
                .mapToObj(c ->
                        c >= ' ' && c <= '~' && c != '\'' && c != '\\' ? Character.toString(c) : "\\U%08x".formatted(c))
                .collect(Collectors.joining("", "'", "'"));
    }

    private Object value(int depth) {
        if (depth > MOST_DEPTH) {
            throw malformed();
        }
        if (take('{')) {
            Map<Object, Object> map = new HashMap<>();
            items('}', () -> {
                Object key = value(depth + 1);
                expect(':');
                map.put(key, value(depth + 1));
            });
            return map;
        }
        boolean tuple = take('(');
        if (tuple || take('[')) {
            List<Object> list = new ArrayList<>();
            items(tuple ? ')' : ']', () -> list.add(value(depth + 1)));
            return list;
        }
        Matcher word = match(WORD);
        if (word.group(2) != null) {
            return string(word.group(2).charAt(0));
        }
        return word.group(1) != null
                ? (Object) Long.valueOf(word.group(1))
                : (Object) word.group().equals("True");
    }

    private void items(char end, Runnable item) {
        while (!take(end)) {
            item.run();
            if (!take(',')) {
                expect(end);
                return;
            }
        }
    }

    private String string(char quote) {
        StringBuilder string = new StringBuilder();
        while (at < text.length() && text.charAt(at) != quote) {
            char next = text.charAt(at++);
            if (next != '\\') {
                string.append(next);
                continue;
            }
            Matcher escape = match(ESCAPE);
            string.append(
                    escape.group(4) == null
                            ? Character.toString(Integer.parseInt(escape.group().substring(1), 16))
                            : escape.group(4)
                                    .replace('n', '\n')
                                    .replace('r', '\r')
                                    .replace('t', '\t'));
        }
        expect(quote);
        return string.toString();
    }

    private Matcher match(Pattern pattern) {
        Matcher found = pattern.matcher(text).region(at, text.length());
        if (!found.lookingAt()) {
            throw malformed();
        }
        at = found.end();
        return found;
    }

    private void expect(char mark) {
        if (!take(mark)) {
            throw malformed();
        }
    }

    private boolean take(char mark) {
        while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
        boolean found = at < text.length() && text.charAt(at) == mark;
        at += found ? 1 : 0;
        return found;
    }

    private RasqlException malformed() {
        return NpyFile.damaged("its header cannot be read from character " + at + " on");
    }
}
