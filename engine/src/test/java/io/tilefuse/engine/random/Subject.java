package io.tilefuse.engine.random;

import io.tilefuse.api.RasqlException;
import io.tilefuse.api.Request;
import io.tilefuse.engine.Database;
import io.tilefuse.engine.Settings;
import io.tilefuse.engine.random.model.ModelValue;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A database under test, and the statements that made the current scenario in it. */
final class Subject implements AutoCloseable {
    private static final List<Integer> SYNTAX_ERRORS = List.of(300, 308);

    final Database database;

    private final String name;
    private final List<String> history = new ArrayList<>();

    Subject(String name, Path folder, Settings settings) {
        this.name = name;
        this.database = Database.open(folder.resolve(name), settings);
    }

    void forget() {
        history.clear();
    }

    void write(Request request) {
        history.add(request.text());
        try {
            database.execute(request).close();
        } catch (RuntimeException e) {
            throw new AssertionError(report(request, e.toString()), e);
        }
    }

    Optional<String> differenceFrom(ModelValue expected, Request request) {
        try {
            return EngineAnswer.of(database, request).differenceFrom(expected);
        } catch (RasqlException e) {
            return Optional.of("expected an answer, got " + e.getMessage());
        } catch (RuntimeException | LinkageError e) {
            throw new AssertionError(report(request, e.toString()), e);
        }
    }

    void expectRefusal(Request request, String reason) {
        try {
            EngineAnswer.of(database, request);
        } catch (RasqlException e) {
            if (!SYNTAX_ERRORS.contains(e.number())) {
                return;
            }
        }
        throw new AssertionError(report(request, "expected a refusal: " + reason));
    }

    String report(Request request, String problem) {
        return "%s%n  %s%n  on the %s database, engine %s, optimizer %s, after%n    %s"
                .formatted(
                        problem,
                        request.text(),
                        name,
                        request.engine(),
                        request.optimized() ? "on" : "off",
                        String.join("\n    ", history));
    }

    @Override
    public void close() {
        database.close();
    }
}
