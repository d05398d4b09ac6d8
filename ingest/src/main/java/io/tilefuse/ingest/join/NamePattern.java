package io.tilefuse.ingest.join;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads parts of a file's name, as {@code tas_{model}_*_{time:yyyyMMdd}.tif} says. Slashes reach into its folders. */
public final class NamePattern {
    static final String BAND = "band";
    private static final int MOST_PARTS = 12;
    private static final Pattern TOKEN =
            Pattern.compile("\\{(?<name>[A-Za-z_]\\w*)(?::(?<format>[^{}]+))?}|\\*+|[^{}*]+");

    /** What the values of a part are. */
    enum Kind {
        /** Numbers if they all look it, and otherwise labels. */
        ANY,
        TEXT,
        NUMBER,
        DATE
    }

    /** One pair of braces. */
    private record Part(String name, Kind kind, String format) {}

    private final String text;
    private final List<Part> parts = new ArrayList<>();
    private final Pattern expression;

    public NamePattern(String text) {
        this.text = text;
        StringBuilder regex = new StringBuilder("(?:^|/)");
        Matcher token = TOKEN.matcher(text);
        int wildcards = 0;
        for (int at = 0; at < text.length(); at = token.end()) {
            if (!token.region(at, text.length()).lookingAt()) {
                throw mistake("has a brace at column " + (at + 1) + " that is not part of {name} or {name:format}");
            }
            if (token.group("name") != null) {
                regex.append(add(token.group("name"), Objects.requireNonNullElse(token.group("format"), "")));
            } else if (token.group().startsWith("*")) {
                regex.append("[^/]*?");
                wildcards++;
            } else {
                regex.append(Pattern.quote(token.group()));
            }
        }
        if (parts.isEmpty() || parts.size() + wildcards > MOST_PARTS) {
            throw mistake("must have from 1 to " + MOST_PARTS + " parts in braces and stars");
        }
        expression = Pattern.compile(regex + "\\z", Pattern.CASE_INSENSITIVE);
    }

    private String add(String name, String format) {
        Kind kind = switch (format) {
            case "" -> name.equals("time") ? Kind.DATE : Kind.ANY;
            case "text" -> Kind.TEXT;
            case "number" -> Kind.NUMBER;
            default -> Kind.DATE;
        };
        if (parts.stream().anyMatch(part -> part.name.equals(name) && part.kind != kind)) {
            throw mistake("gives {" + name + "} two meanings");
        }
        parts.add(new Part(name, kind, format));
        return "("
                + switch (kind) {
                    case DATE -> NameDates.regex(format);
                    case NUMBER -> "-?\\d+(?:\\.\\d+)?";
                    default -> "[^/]+?";
                }
                + ")";
    }

    private RasqlException mistake(String problem) {
        return ErrorCode.BAD_IMPORT
                .error("the pattern %.200s %s", text, problem)
                .advise("Write it like tas_{model}_{band}_{time:yyyyMMdd}.tif, with * for a part to ignore.");
    }

    /** The names in braces, in order, with their kinds. */
    Map<String, Kind> kinds() {
        Map<String, Kind> kinds = new LinkedHashMap<>();
        parts.forEach(part -> kinds.put(part.name, part.kind));
        return kinds;
    }

    public boolean matches(String path) {
        return expression.matcher(path).find();
    }

    /** The value of each name. Dates are in ISO 8601. Messages call the path {@code file}. */
    Map<String, String> read(String path, String file) {
        Matcher found = expression.matcher(path);
        if (!found.find()) {
            throw ErrorCode.BAD_IMPORT
                    .error("%s: the name does not match the pattern %s", file, text)
                    .advise("Leave the file out, or put * in the pattern for a part that varies.");
        }
        Map<String, String> values = new HashMap<>();
        Map<String, NameDates> dates = new HashMap<>();
        for (int n = 0; n < parts.size(); n++) {
            Part part = parts.get(n);
            String value = found.group(n + 1);
            if (part.kind == Kind.DATE) {
                dates.computeIfAbsent(part.name, name -> new NameDates(file)).read(part.format, value);
            } else if (!values.computeIfAbsent(part.name, name -> value).equals(value)) {
                throw ErrorCode.BAD_IMPORT.error(
                        "%s: {%s} is both %s and %s", file, part.name, values.get(part.name), value);
            }
        }
        dates.forEach((name, date) -> values.put(name, date.iso()));
        return values;
    }
}
