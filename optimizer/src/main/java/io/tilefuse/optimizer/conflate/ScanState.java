package io.tilefuse.optimizer.conflate;

import io.tilefuse.model.plan.Scan;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Monoid;
import io.tilefuse.model.tree.Operands;
import io.tilefuse.model.tree.Placeholder;
import io.tilefuse.model.tree.Primitive;
import io.tilefuse.model.tree.Read;
import io.tilefuse.model.tree.StatePart;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The state of one scan: those numbers of its pieces' monoids that are wanted, or that a wanted one is made from. It
 * writes the routines that change the state. A number that is the same for every single point is a constant in them, so
 * that a monoid can leave out the terms that vanish.
 */
final class ScanState {
    /** A monoid and the state of one point. Pieces that agree in both have their numbers from one state. */
    private record Fold(Monoid monoid, Operands point) {}

    private record Part(Fold fold, int number) {
        Constant empty() {
            return fold.monoid().empty().get(number);
        }

        Expr ofPoint() {
            return fold.point().get(number);
        }
    }

    private final List<Part> outputs;
    private final List<Part> parts = new ArrayList<>();
    private final List<Expr> values;

    ScanState(List<LoopOutput> pieces) {
        outputs = pieces.stream()
                .map(piece -> {
                    StatePart part = (StatePart) piece.combiner().orElseThrow();
                    return new Part(new Fold(part.monoid(), Operands.of(piece.values())), part.number());
                })
                .toList();
        outputs.forEach(this::keep);
        List<Expr> varying = parts.stream()
                .map(part -> unconverted(part.ofPoint()))
                .filter(value -> !(value instanceof Constant))
                .distinct()
                .toList();
        values = varying.isEmpty() ? List.of(Constant.FALSE) : varying;
    }

    private void keep(Part part) {
        if (parts.contains(part)) {
            return;
        }
        parts.add(part);
        List<Constant> empty = part.fold().monoid().empty();
        List<Expr> any = IntStream.range(0, empty.size())
                .mapToObj(n -> Placeholder.read(empty.get(n).type(), n))
                .toList();
        List<Expr> other = IntStream.range(0, empty.size())
                .mapToObj(n -> Placeholder.read(empty.get(n).type(), empty.size() + n))
                .toList();
        Expr merged = part.fold().monoid().merge(any, other).get(part.number());
        for (Read read : SharedScans.reads(List.of(merged))) {
            keep(new Part(part.fold(), ((Placeholder) read.source()).number() % empty.size()));
        }
    }

    /** A value is widened only as it is taken in, so that a window holds it narrow. */
    private static Expr unconverted(Expr value) {
        return Exprs.match(value, Primitive.CONVERT)
                .map(wide -> wide.operand(0))
                .orElse(value);
    }

    /** What a fragment has to compute for each point. There is at least one. */
    List<Expr> values() {
        return values;
    }

    Scan.Routines routines(boolean windowed) {
        List<Expr> state = state(0);
        List<Expr> point = parts.stream().map(this::point).toList();
        List<Expr> appended = merged(state, point);
        List<Expr> shown = windowed ? merged(state(parts.size() + values.size()), appended) : appended;
        List<Integer> numbers = outputs.stream().map(parts::indexOf).toList();
        return new Scan.Routines(
                state.stream().map(Expr::type).toList(),
                parts.stream().map(part -> part.empty().bits()).toList(),
                numbers,
                RoutineWriter.write(appended),
                RoutineWriter.write(merged(point, state)),
                RoutineWriter.write(merged(state, state(parts.size()))),
                RoutineWriter.write(
                        Stream.concat(appended.stream(), numbers.stream().map(shown::get))
                                .toList()));
    }

    private List<Expr> state(int firstInput) {
        return IntStream.range(0, parts.size())
                .mapToObj(n -> Placeholder.read(parts.get(n).empty().type(), firstInput + n))
                .toList();
    }

    private Expr point(Part part) {
        Expr value = unconverted(part.ofPoint());
        return value instanceof Constant
                ? part.ofPoint()
                : Exprs.convert(
                        Placeholder.read(value.type(), parts.size() + values.indexOf(value)),
                        part.ofPoint().type());
    }

    private List<Expr> merged(List<Expr> earlier, List<Expr> later) {
        Map<Fold, List<Expr>> merged = new HashMap<>();
        return parts.stream()
                .map(part -> merged.computeIfAbsent(
                                part.fold(), fold -> fold.monoid().merge(whole(fold, earlier), whole(fold, later)))
                        .get(part.number()))
                .toList();
    }

    /** One monoid's numbers. Anything will do for those that are not kept. */
    private List<Expr> whole(Fold fold, List<Expr> state) {
        return IntStream.range(0, fold.point().size())
                .mapToObj(n -> new Part(fold, n))
                .map(part -> parts.contains(part) ? state.get(parts.indexOf(part)) : part.empty())
                .toList();
    }
}
