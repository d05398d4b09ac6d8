package io.tilefuse.engine.random;

import io.tilefuse.api.Engine;
import io.tilefuse.api.Request;
import io.tilefuse.api.Upload;
import io.tilefuse.engine.random.model.Approximate;
import io.tilefuse.engine.random.model.Box;
import io.tilefuse.engine.random.model.Induced;
import io.tilefuse.engine.random.model.ModelGeometry;
import io.tilefuse.engine.random.model.ModelType;
import io.tilefuse.engine.random.model.ModelValue;
import io.tilefuse.engine.random.model.Nulls;
import io.tilefuse.engine.random.model.Undecided;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/** A few collections of one array each, kept alike in the model and in every database, but tiled apart in each. */
final class Scenario {
    /** What the model makes of a query. An array with the same number in every cell tells little. */
    enum Outcome {
        REFUSED,
        UNIFORM,
        ANSWERED
    }

    private static final int MOST_COLLECTIONS = 6;

    private final Dice dice;
    private final RandomSamples samples;
    private final RandomTilings tilings;
    private final List<Subject> subjects;
    private final List<Engine> engines;
    private final String prefix;
    private final long[] extents;
    private final long work;
    private final Map<String, ModelValue> stored = new LinkedHashMap<>();

    /** Queries will have about so many cells. The prefix sets this scenario's names apart from those of others. */
    Scenario(Dice dice, List<Subject> subjects, List<Engine> engines, String prefix, long[] extents) {
        this.dice = dice;
        this.samples = new RandomSamples(dice);
        this.tilings = new RandomTilings(dice);
        this.subjects = subjects;
        this.engines = engines;
        this.prefix = prefix;
        this.extents = extents;
        this.work = Math.max(30_000, 3 * Box.cells(extents));
        subjects.forEach(Subject::forget);
    }

    /** Stores a new array, a little larger than the queries, and perhaps with one more axis. */
    void insert(ModelType type, boolean extraAxis) {
        String name = nextName();
        long[] padded = Box.point(extents.length, axis -> extents[axis] + dice.below(3));
        Box box = samples.boxOf(
                extraAxis && padded.length < 4
                        ? RandomGeometry.inserted(padded, dice.below(padded.length + 1), 3)
                        : padded);
        ModelValue array = samples.array(type, box).with(dice.oneIn(3) ? samples.nulls() : Nulls.NONE);
        String collection = prefix + name;
        write("create type %s_array as %s mdarray [%s]"
                .formatted(collection, type, Term.list(box.axes(), axis -> "d" + axis)));
        write("create type %1$s_set as set (%1$s_array %2$s)"
                .formatted(collection, array.nulls().isEmpty() ? "" : array.nulls()));
        write("create collection %1$s %1$s_set".formatted(collection));
        for (Subject subject : subjects) {
            String tiling = dice.oneIn(6) ? "" : tilings.clauseFor(array);
            subject.write(
                    anyWay("insert into " + collection + " values $1" + tiling).withArguments(upload(name, array)));
        }
        stored.put(name, array);
    }

    /** Makes a random write, and compares the array that it leaves. */
    void change() {
        String name = dice.among(List.copyOf(stored.keySet()));
        Generator generator = generator();
        try {
            switch (dice.below(6)) {
                case 0 -> retile(name);
                case 1 -> name = stored.size() < MOST_COLLECTIONS ? selectInto(generator) : name;
                default -> update(name, generator);
            }
            Term array = Term.closed(name, stored.get(name));
            compareOnEach(array, generator);
            compareOnEach(array.map("%s is null", value -> Induced.isNull(value, false)), generator);
        } catch (Term.Failing | Undecided unsuitable) {
            return;
        }
    }

    private void compareOnEach(Term query, Generator generator) {
        subjects.forEach(subject -> compare(query, generator, subject, anyWay(select(query.text()))));
    }

    private void retile(String name) {
        for (Subject subject : subjects) {
            subject.write(anyWay("update " + prefix + name + tilings.clauseFor(stored.get(name))));
        }
    }

    private String selectInto(Generator generator) {
        Term source = generator.term(RandomScope.top(2), extents);
        ModelValue array = exact(source.sample()).with(Nulls.NONE);
        String name = nextName();
        write("select " + source.text() + " into " + prefix + name + from(List.copyOf(stored.keySet())));
        stored.put(name, array);
        return name;
    }

    /** Writes a box that may lie inside the array, across its border, or beyond it on any side. */
    private void update(String name, Generator generator) {
        ModelValue target = stored.get(name);
        Box old = target.box();
        boolean mayGrow = old.cells() < 4 * Box.cells(extents);
        int sliced = old.axes() > 1 && dice.oneIn(3) ? dice.below(old.axes()) : -1;
        long[] sizes = Box.point(
                old.axes(),
                axis -> axis == sliced ? 1 : dice.oneIn(3) ? old.extent(axis) : dice.between(1, old.extent(axis)));
        Box inside = samples.within(old, sizes);
        Box box = new Box(
                Box.point(old.axes(), axis -> {
                    long reach = dice.between(1, 2 + old.extent(axis) / 4);
                    return !mayGrow || dice.oneIn(2)
                            ? inside.low(axis)
                            : dice.of(old.low(axis) - reach, old.high(axis) + reach - sizes[axis] + 1);
                }),
                sizes);
        int[] kept =
                IntStream.range(0, old.axes()).filter(axis -> axis != sliced).toArray();
        Box rest = Box.between(kept.length, n -> box.low(kept[n]), n -> box.high(kept[n]));
        Term source = generator
                .term(RandomScope.top(1 + dice.below(2)), rest.extents())
                .as(target.type())
                .movedTo(rest.lows());
        ModelValue cells = exact(source.sample());
        ModelValue updated =
                ModelGeometry.update(target, new ModelValue(cells.type(), box, cells.nulls(), cells.numbers()));
        String subset = Term.list(
                box.axes(),
                axis -> axis == sliced ? box.low(axis) : dice.of("*:*", box.low(axis) + ":" + box.high(axis)));
        write("update %s as %s set %2$s%s assign %s%s"
                .formatted(
                        prefix + name,
                        name,
                        sliced < 0 && dice.oneIn(2) ? "" : "[" + subset + "]",
                        source.text(),
                        from(stored.keySet().stream()
                                .filter(other -> !other.equals(name))
                                .toList())));
        stored.put(name, updated);
    }

    private static ModelValue exact(ModelValue value) {
        Undecided.when(
                Arrays.stream(value.numbers()).flatMap(Arrays::stream).anyMatch(Approximate.class::isInstance),
                "later queries would compute with inexact cells");
        return value;
    }

    /** Compares a random query on each engine, and on both sides of every other setting. */
    Outcome query(int depth) {
        Generator generator = generator();
        int turn = dice.below(4);
        try {
            Term query = generator.query(
                    dice.oneIn(4) ? samples.extents(1 + dice.below(4), Box.cells(extents)) : extents, depth);
            forEachWay(query.text(), turn, (subject, request) -> compare(query, generator, subject, request));
            Number[] cells = query.sample().numbers()[0];
            return cells.length > 1 && Arrays.stream(cells).distinct().limit(2).count() == 1
                    ? Outcome.UNIFORM
                    : Outcome.ANSWERED;
        } catch (Term.Failing failing) {
            forEachWay(failing.text, turn, (subject, request) -> subject.expectRefusal(request, failing.getMessage()));
            return Outcome.REFUSED;
        }
    }

    /** The interpreter runs every combination of database and optimizer. Compiling is slow, so the others take turns. */
    private void forEachWay(String expression, int turn, BiConsumer<Subject, Request> check) {
        for (Engine engine : engines) {
            Request request = Request.of(select(expression)).withEngine(engine);
            for (int way = 0; way < 4; way++) {
                if (engine == Engine.INTERPRETER || way == (turn + engine.ordinal()) % 4) {
                    check.accept(
                            subjects.get(way % 2),
                            request.withOptimizer(way < 2 || (engine != Engine.INTERPRETER && turn % 2 == 0)));
                }
            }
        }
    }

    /** On a difference, reports the shortest part of the query that shows one. */
    private void compare(Term query, Generator generator, Subject subject, Request request) {
        Optional<String> difference = subject.differenceFrom(query.sample(), request);
        if (difference.isEmpty()) {
            return;
        }
        for (Term part : generator.parts()) {
            Request shorter =
                    Request.of(select(part.text())).withEngine(request.engine()).withOptimizer(request.optimized());
            subject.differenceFrom(part.sample(), shorter).ifPresent(problem -> {
                throw new AssertionError(subject.report(shorter, problem));
            });
        }
        throw new AssertionError(subject.report(request, difference.get()));
    }

    Generator generator() {
        return new Generator(dice, stored, work);
    }

    String select(String expression) {
        return "select " + expression + from(List.copyOf(stored.keySet()));
    }

    private String from(List<String> names) {
        return names.isEmpty()
                ? ""
                : " from " + Term.list(names.size(), n -> prefix + names.get(n) + " as " + names.get(n));
    }

    private String nextName() {
        return Character.toString('a' + stored.size());
    }

    private List<Upload> upload(String name, ModelValue array) {
        return List.of(Upload.of(EngineAnswer.raw(array)).asCells(array.box().toString(), prefix + name + "_array"));
    }

    private void write(String statement) {
        subjects.forEach(subject -> subject.write(anyWay(statement)));
    }

    private Request anyWay(String statement) {
        return Request.of(statement)
                .withEngine(engines.get(dice.below(12) % engines.size()))
                .withOptimizer(!dice.oneIn(4));
    }
}
