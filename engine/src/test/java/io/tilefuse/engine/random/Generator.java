package io.tilefuse.engine.random;

import io.tilefuse.engine.random.model.Box;
import io.tilefuse.engine.random.model.Kind;
import io.tilefuse.engine.random.model.ModelValue;
import io.tilefuse.engine.random.model.Undecided;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Makes random expressions of given extents; a scalar has none. The model evaluates each part as it is made, so a
 * part whose value the language leaves open is dropped at once, and so are most of those that fail.
 */
final class Generator {
    static final long[] SCALAR = {};

    private static final int ATTEMPTS = 4;

    final Dice dice;
    final RandomSamples samples;
    final RandomOperations operations;
    final RandomGeometry moves;
    final Reads reads;
    final RandomConstructors constructors;

    private final Map<String, ModelValue> stored;
    private final long work;
    private final List<Term> parts = new ArrayList<>();
    private int names;

    /** The model will evaluate no operation on many more than {@code work} cells. */
    Generator(Dice dice, Map<String, ModelValue> stored, long work) {
        this.dice = dice;
        this.samples = new RandomSamples(dice);
        this.stored = stored;
        this.work = work;
        this.operations = new RandomOperations(this, dice);
        this.moves = new RandomGeometry(this, dice);
        this.reads = new Reads(this, dice);
        this.constructors = new RandomConstructors(this, dice);
    }

    /** A whole query. Only here may a value be inexact, or have extents that nobody asked for. */
    Term query(long[] extents, int depth) {
        RandomScope scope = RandomScope.top(depth);
        return retry(scope, extents, () -> switch (dice.below(12)) {
            case 0 -> operations.transcendental(scope, extents);
            case 1 ->
                constructors.condenser(
                        scope, dice.oneIn(8) ? operations.transcendental(scope, extents) : term(scope, extents));
            case 2 -> dice.oneIn(2) ? term(scope, SCALAR) : constructors.condense(scope, SCALAR);
            case 3 -> constructors.histogram(scope, extents);
            case 4 ->
                dice.oneIn(2) ? moves.scaleByFactors(term(scope, extents)) : moves.anySubset(term(scope, extents));
            case 5 -> constructors.marray(scope, samples.extents(1 + dice.below(2), dice.between(2, 90)));
            case 6 -> constructors.stencil(scope, extents);
            default -> compound(scope, extents);
        });
    }

    /** The parts made so far that are queries by themselves, shortest first. */
    List<Term> parts() {
        return parts.stream()
                .sorted(Comparator.comparingInt(part -> part.text().length()))
                .toList();
    }

    Term term(RandomScope outer, long[] extents) {
        RandomScope scope = (room(outer) < Box.cells(extents) ? outer.closed() : outer).deeper();
        List<Term> repeatable = parts.stream()
                .filter(part -> !scope.inMarray() && Arrays.equals(part.box().extents(), extents))
                .toList();
        if (!repeatable.isEmpty() && dice.oneIn(10)) {
            return dice.among(repeatable);
        }
        Term term = retry(
                scope,
                extents,
                () -> scope.depth() <= 0 || dice.oneIn(6) ? leaf(scope, extents) : compound(scope, extents));
        if (term.outermost() == Term.CLOSED && !scope.inMarray()) {
            parts.add(term);
        }
        return term;
    }

    /** A term that is no struct. */
    Term plain(RandomScope scope, long[] extents) {
        Term term = term(scope, extents);
        return term.type().isStruct() ? term.band(dice.below(term.type().bands()), dice.oneIn(2)) : term;
    }

    private Term retry(RandomScope scope, long[] extents, Supplier<Term> production) {
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            try {
                return production.get();
            } catch (Term.Failing failing) {
                if (!scope.inMarray() && dice.oneIn(2)) {
                    throw failing;
                }
            } catch (Undecided undecided) {
                continue;
            }
        }
        return leaf(scope.closed(), extents);
    }

    private Term compound(RandomScope scope, long[] extents) {
        int choice = dice.below(10);
        if (choice < 6) {
            return operations.any(scope, extents);
        } else if (extents.length == 0) {
            return choice < 8 ? constructors.condense(scope, extents) : constructors.condenser(scope);
        } else if (choice < 8) {
            return moves.any(scope, extents);
        }
        return dice.oneIn(3) ? constructors.condense(scope, extents) : constructors.marray(scope, extents);
    }

    private Term leaf(RandomScope scope, long[] extents) {
        if (extents.length > 0) {
            return scope.isClosed() || dice.oneIn(4)
                    ? moves.fit(storedFor(extents), extents)
                    : reads.window(scope, extents);
        } else if (scope.isClosed()) {
            return dice.oneIn(2) ? literal(samples.kind()) : reads.cell(scope);
        }
        return dice.oneIn(5) ? dice.among(scope.coordinates()).term(scope) : reads.cell(scope);
    }

    Term literal(Kind kind) {
        return Term.literal(kind, samples.number(kind));
    }

    /** A stored array, if possible with as many axes or more. */
    Term storedFor(long[] extents) {
        List<String> all = List.copyOf(stored.keySet());
        List<String> fitting = all.stream()
                .filter(name -> stored.get(name).box().axes() >= extents.length)
                .toList();
        String name = dice.among(fitting.isEmpty() ? all : fitting);
        return Term.closed(name, stored.get(name));
    }

    /** How many cells an operation in this scope may have. */
    long room(RandomScope scope) {
        return Math.max(1, work / scope.repeats());
    }

    String newName() {
        return "x" + names++;
    }
}
