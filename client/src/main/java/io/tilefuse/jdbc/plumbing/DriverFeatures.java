package io.tilefuse.jdbc.plumbing;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.sql.RowIdLifetime;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;

/** The answers of {@link DatabaseMetaData} that never change, by the method's name. They are in {@code features.properties}. */
public final class DriverFeatures {
    private static final Properties ANSWERS = load();

    private DriverFeatures() {}

    private static Properties load() {
        try (InputStream file =
                Objects.requireNonNull(DriverFeatures.class.getResourceAsStream("features.properties"))) {
            Properties answers = new Properties();
            answers.load(file);
            return answers;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The answer to a method that gives a bool, a number or a string. What is not listed is false, or has no limit. */
    public static Optional<?> answer(Method method) {
        Optional<String> listed = Optional.ofNullable(ANSWERS.getProperty(method.getName()));
        Class<?> type = method.getReturnType();
        if (type == boolean.class) {
            return Optional.of(listed.map(Boolean::parseBoolean).orElse(false));
        }
        if (type == int.class) {
            return Optional.of(listed.map(Integer::parseInt).orElse(0));
        }
        if (type == long.class) {
            return Optional.of(0L);
        }
        return type == RowIdLifetime.class ? Optional.of(RowIdLifetime.ROWID_UNSUPPORTED) : listed;
    }

    /** The columns that JDBC prescribes for a method's result set. The name of a column of integers ends in {@code #}. */
    public static List<String> columns(String method) {
        return List.of(
                Objects.requireNonNull(ANSWERS.getProperty(method), method).split(" +", -1));
    }
}
