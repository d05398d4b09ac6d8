package io.tilefuse.engine.random;

import io.tilefuse.engine.random.model.Binary;
import io.tilefuse.engine.random.model.Box;
import io.tilefuse.engine.random.model.Kind;
import io.tilefuse.engine.random.model.ModelCondenser;
import io.tilefuse.engine.random.model.ModelType;
import io.tilefuse.engine.random.model.ModelValue;
import io.tilefuse.engine.random.model.Nulls;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Random uses of {@code marray}, {@code condense} and the condensers of arrays. */
record RandomConstructors(Generator generator, Dice dice) {
    Term marray(RandomScope scope, long[] extents) {
        return marray(scope, generator.samples.boxOf(extents), inside -> generator.term(inside, Generator.SCALAR));
    }

    private Term marray(RandomScope scope, Box box, Function<RandomScope, Term> bodyIn) {
        String name = generator.newName();
        Term body = bodyIn.apply(scope.inside(name, box, box.cells(), true));
        String text = "(marray " + name + " in " + box + " values " + body.text() + ")";
        return Term.of(text, scope.outermostOf(body.outermost()), scope, iterators -> {
            Number[][] numbers = new Number[body.type().bands()][box.cells()];
            for (int cell = 0; cell < box.cells(); cell++) {
                ModelValue value = body.meaning().apply(scope.bind(iterators, box.pointAt(cell)));
                for (int band = 0; band < numbers.length; band++) {
                    numbers[band][cell] = value.at(band, 0);
                }
            }
            return new ModelValue(body.type(), box, Nulls.NONE, numbers);
        });
    }

    /** A {@code condense} whose body has these extents. */
    Term condense(RandomScope scope, long[] extents) {
        long room = Math.max(2, generator.room(scope) / Box.cells(extents));
        Box box = generator.samples.boxOf(someExtents(room));
        ModelCondenser operator =
                dice.oneIn(3) ? ModelCondenser.SUM : dice.among(ModelCondenser.values(), ModelCondenser::isOperator);
        return condense(
                scope,
                operator,
                box,
                inside -> dice.oneIn(3)
                        ? Optional.of(generator.operations.condition(inside, Generator.SCALAR))
                        : Optional.empty(),
                inside -> operator.needsBool()
                        ? generator.operations.condition(inside, extents)
                        : generator.term(inside, extents));
    }

    private long[] someExtents(long room) {
        return generator.samples.extents(1 + dice.below(2), Math.min(room, dice.between(2, dice.of(4, 9, 40, 400))));
    }

    private Term condense(
            RandomScope scope,
            ModelCondenser operator,
            Box box,
            Function<RandomScope, Optional<Term>> whereIn,
            Function<RandomScope, Term> bodyIn) {
        String name = generator.newName();
        RandomScope inside = scope.inside(name, box, box.cells(), false);
        Optional<Term> where = whereIn.apply(inside);
        Term body = bodyIn.apply(inside);
        String text = "(condense %s over %s in %s%s using %s)"
                .formatted(
                        operator,
                        name,
                        box,
                        where.map(test -> " where " + test.text()).orElse(""),
                        body.text());
        int outermost =
                scope.outermostOf(body.outermost(), where.map(Term::outermost).orElse(Term.CLOSED));
        return Term.of(text, outermost, scope, iterators -> {
            ModelValue pattern = body.asOperand(scope.bind(iterators, box.lows()));
            List<ModelValue> terms = new ArrayList<>();
            for (int n = 0; n < box.cells(); n++) {
                long[] point = scope.bind(iterators, box.pointAt(n));
                if (where.isEmpty() || where.get().asOperand(point).isTrue(0)) {
                    terms.add(body.asOperand(point));
                }
            }
            return operator.ofTerms(pattern, terms, scope.inMarray());
        });
    }

    Term condenser(RandomScope scope) {
        boolean varying = !scope.isClosed() && generator.room(scope) > 8 && dice.oneIn(5);
        return condenser(
                scope,
                varying
                        ? generator.reads.varyingWindow(scope)
                        : generator.term(scope, someExtents(generator.room(scope))));
    }

    Term condenser(RandomScope scope, Term array) {
        ModelCondenser function = dice.oneIn(4)
                ? ModelCondenser.ADD_CELLS
                : dice.among(ModelCondenser.values(), each -> !each.isOperator());
        Term operand = function.needsBool() && !dice.oneIn(20) ? generator.operations.test(array) : array;
        return operand.map(function + "(%s)", value -> function.ofCells(value, scope.inMarray()));
    }

    /** A weighted sum or an extreme of the cells around each cell, in a window as large as the model can afford. */
    Term stencil(RandomScope scope, long[] extents) {
        return marray(scope, generator.samples.boxOf(extents), around -> {
            Term source = generator.term(around.closed(), extents);
            Box window = generator.samples.boxOf(generator.samples.extents(
                    extents.length, Math.min(generator.room(around), dice.of(3, 9, 25, 121))));
            return condense(
                    around,
                    dice.of(ModelCondenser.SUM, ModelCondenser.SUM, ModelCondenser.MAX),
                    window,
                    inside -> Optional.empty(),
                    inside -> {
                        List<RandomIndex> point = IntStream.range(0, extents.length)
                                .mapToObj(axis -> around.innermost()
                                        .get(axis)
                                        .plus(inside.innermost().get(axis))
                                        .startingAt(source.box().low(axis) - window.extent(axis) / 2))
                                .toList();
                        Term cell = generator.reads.cell(inside, source, point);
                        return dice.oneIn(2)
                                ? cell
                                : cell.with(
                                        Binary.MULTIPLY,
                                        generator.reads.cell(inside, arrayLiteral(window), inside.innermost()));
                    });
        });
    }

    private Term arrayLiteral(Box box) {
        Kind kind = dice.among(Kind.values(), each -> !each.is64BitInteger());
        ModelValue value =
                ModelValue.of(ModelType.of(kind), box, Nulls.NONE, (band, cell) -> generator.samples.small(kind));
        return Term.closed(
                "(<" + box + " " + Term.list(box.cells(), cell -> Term.spell(kind, value.shown(0, cell))) + ">)",
                value);
    }

    /** A count, or a condenser of weights, for each value of an array of keys. */
    Term histogram(RandomScope scope, long[] extents) {
        long bins = Math.min(dice.between(2, 40), 1 + generator.room(scope) / Box.cells(extents));
        Box box = new Box(new long[] {dice.between(-3, 2)}, new long[] {bins});
        return marray(scope, box, inside -> {
            Term any = generator.plain(inside.closed(), extents);
            Term keys = dice.oneIn(2) ? any : any.cast(dice.of(Kind.CHAR, Kind.SHORT, Kind.LONG));
            Term bin = inside.innermost().get(0).term(inside);
            Term hits = dice.oneIn(2) ? keys.with(Binary.EQUAL, bin) : bin.with(Binary.EQUAL, keys);
            if (dice.oneIn(3)) {
                return hits.map("count_cells(%s)", value -> ModelCondenser.COUNT_CELLS.ofCells(value, true));
            }
            Term weights =
                    generator.plain(inside.closed(), extents).movedTo(keys.box().lows());
            if (dice.oneIn(2)) {
                return hits.with(Binary.MULTIPLY, weights)
                        .map("add_cells(%s)", value -> ModelCondenser.ADD_CELLS.ofCells(value, true));
            }
            return condense(
                    inside,
                    dice.of(ModelCondenser.SUM, ModelCondenser.SUM, ModelCondenser.MIN, ModelCondenser.MAX),
                    keys.box(),
                    at -> Optional.of(
                            generator.reads.cell(at, keys, at.innermost()).with(Binary.EQUAL, bin)),
                    at -> generator.reads.cell(at, weights, at.innermost()));
        });
    }
}
