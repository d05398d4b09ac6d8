package io.tilefuse.optimizer.rewrite;

import static io.tilefuse.model.tree.Exprs.add;
import static io.tilefuse.model.tree.Exprs.convert;
import static io.tilefuse.model.tree.Exprs.less;
import static io.tilefuse.model.tree.Exprs.multiply;
import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.array.MemoryArray;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tree.Condense;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Index;
import io.tilefuse.model.tree.Leaf;
import io.tilefuse.model.tree.Primitive;
import io.tilefuse.model.tree.Read;
import io.tilefuse.model.tree.Reducer;
import io.tilefuse.model.tree.Tally;
import io.tilefuse.optimizer.analysis.Integers;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** For each rule, a tree that it changes and one that it must leave alone. */
class RulesTest {
    private final Integers integers = new Integers();
    private final Index i = new Index(100);
    private final Index j = new Index(100);
    private final Expr floats = cell(Atom.FLOAT, i);
    private final Expr chars = cell(Atom.CHAR, i);

    /** Folds the two primitives that these trees need. The engine's tests cover folding through the interpreter. */
    private final Rule folding = new FoldConstants(
            (primitive, result, operand, bits) -> primitive == Primitive.ADD ? bits[0] + bits[1] : bits[0]);

    private static Read cell(Atom type, Expr coordinate) {
        Domain domain = Domain.ofExtents(100);
        Tile tile = Tile.allocate(List.of(type), domain);
        tile.channel(0).set(7, type.fromDouble(42));
        return Read.of(new Leaf.Values(new MemoryArray(type, domain, tile), 0, type), List.of(coordinate));
    }

    private static Constant index(long value) {
        return Constant.index(value);
    }

    @Test
    void foldsConstants() {
        assertThat(folding.apply(add(index(2), index(3)))).contains(index(5));
        assertThat(folding.apply(add(index(2), i))).isEmpty();
    }

    @Test
    void pinsLoneIndices() {
        assertThat(new PinLoneIndices().apply(new Index(1))).contains(index(0));
        assertThat(new PinLoneIndices().apply(new Index(2))).isEmpty();
    }

    @Test
    void mergesExactConversions() {
        Rule rule = new MergeConversions();
        assertThat(rule.apply(convert(convert(chars, Atom.LONG), Atom.DOUBLE))).contains(convert(chars, Atom.DOUBLE));
        assertThat(rule.apply(convert(convert(floats, Atom.LONG), Atom.DOUBLE))).isEmpty();
    }

    @Test
    void comparesInFloatWithTheLimitRoundedSafely() {
        Rule rule = new CompareInFloat();
        Expr widened = convert(floats, Atom.DOUBLE);
        Constant tenth = Constant.of(Atom.DOUBLE, 0.1); // 0.1f lies just above it
        assertThat(rule.apply(less(widened, tenth)).orElseThrow().operands().get(1))
                .isEqualTo(Constant.of(Atom.FLOAT, 0.1f));
        assertThat(rule.apply(less(tenth, widened)).orElseThrow().operands().get(0))
                .isEqualTo(Constant.of(Atom.FLOAT, Math.nextDown(0.1f)));
        assertThat(rule.apply(less(convert(cell(Atom.LONG, i), Atom.DOUBLE), tenth)))
                .isEmpty();
    }

    @Test
    void dropsTestsOfNanThatTheResultAnswers() {
        Rule rule = new DropImpliedNanTests();
        Expr square = multiply(floats, floats);
        Constant nan = Constant.of(Atom.FLOAT, Double.NaN);
        Expr ofResult = Exprs.isNan(square);
        assertThat(rule.apply(Exprs.or(Exprs.isNan(floats), ofResult))).contains(ofResult);
        assertThat(rule.apply(Exprs.select(Exprs.isNan(floats), nan, square))).contains(square);
        assertThat(rule.apply(Exprs.select(Exprs.isNan(floats), Constant.zero(Atom.FLOAT), square)))
                .isEmpty();
        assertThat(rule.apply(Exprs.select(Exprs.isNan(floats), nan, convert(convert(floats, Atom.LONG), Atom.FLOAT))))
                .isEmpty();
    }

    @Test
    void squaresByMultiplying() {
        Rule rule = new SquareByMultiplying();
        assertThat(rule.apply(Exprs.apply(Primitive.POW, floats, Constant.of(Atom.FLOAT, 2))))
                .contains(multiply(floats, floats));
        assertThat(rule.apply(Exprs.apply(Primitive.POW, floats, Constant.of(Atom.FLOAT, 2.5))))
                .isEmpty();
    }

    @Test
    void normalisesCoordinatesThatCannotWrap() {
        Rule rule = new NormaliseCoordinates(integers);
        assertThat(rule.apply(cell(Atom.CHAR, add(add(i, index(1)), index(-1))))
                        .orElseThrow()
                        .operands())
                .containsExactly(i);
        Expr wraps = add(convert(i, Atom.LONG), Constant.of(Atom.LONG, Integer.MAX_VALUE - 5));
        assertThat(rule.apply(cell(Atom.CHAR, convert(wraps, Atom.INT64)))).isEmpty();
    }

    @Test
    void readsKnownCells() {
        Rule rule = new ReadKnownCells();
        assertThat(rule.apply(cell(Atom.CHAR, index(7)))).contains(Constant.of(Atom.CHAR, 42));
        assertThat(rule.apply(cell(Atom.CHAR, index(107)))).contains(Constant.zero(Atom.CHAR));
        assertThat(rule.apply(chars)).isEmpty();
    }

    @Test
    void settlesBoundsTests() {
        Rule rule = new SettleBoundsTests(integers);
        assertThat(rule.apply(Exprs.within(Domain.parse("[0:99]"), List.of(i)))).contains(Constant.TRUE);
        assertThat(rule.apply(Exprs.within(Domain.parse("[100:199]"), List.of(i))))
                .contains(Constant.FALSE);
        assertThat(rule.apply(Exprs.within(Domain.parse("[1:99]"), List.of(i)))).isEmpty();
    }

    @Test
    void settlesWideComparisonsThatRangesRuleOut() {
        Rule rule = new SettleWideComparisons(integers);
        Expr wide = Exprs.convert(cell(Atom.CHAR, i), Atom.INT64);
        assertThat(rule.apply(Exprs.less(index(255), wide))).contains(Constant.FALSE);
        assertThat(rule.apply(Exprs.less(index(254), wide))).isEmpty();
    }

    @Test
    void dropsOnlyGuardsThatTheArrayMakesNeedless() {
        Rule rule = new DropCoveredGuards(integers);
        Expr next = add(i, index(1));
        Expr read = cell(Atom.CHAR, next);
        Constant zero = Constant.zero(Atom.CHAR);
        assertThat(rule.apply(Exprs.select(Exprs.within(Domain.parse("[0:99]"), List.of(next)), read, zero)))
                .contains(read);
        assertThat(rule.apply(Exprs.select(Exprs.within(Domain.parse("[0:98]"), List.of(next)), read, zero)))
                .isEmpty();
        assertThat(rule.apply(Exprs.select(Exprs.within(Domain.parse("[0:99]"), List.of(i)), read, zero)))
                .isEmpty();
    }

    @Test
    void dropsIdleAxes() {
        Rule rule = new DropIdleAxes();
        assertThat(rule.apply(Condense.of(Reducer.MAX, List.of(i, j), floats)))
                .contains(Condense.of(Reducer.MAX, List.of(i), floats));
        assertThat(rule.apply(Condense.of(Reducer.PRODUCT, List.of(i, j), i))).isEmpty();
    }

    @Test
    void unrollsSmallCondensersInsideALoop() {
        Rule rule = new UnrollSmallCondensers(Substitution.plain(new Interner()));
        Index tap = new Index(2);
        Expr unrolled =
                rule.apply(Condense.of(Reducer.MAX, List.of(tap), add(i, tap))).orElseThrow();
        assertThat(unrolled.operands().stream().map(term -> term.operands().get(1)))
                .containsExactly(index(0), index(1));
        assertThat(rule.apply(Condense.of(Reducer.MAX, List.of(j), add(i, j)))).isEmpty();
    }

    @Test
    void factorsOutOfSumsThatCannotWrap() {
        Rule rule = new FactorOutOfSums(integers);
        Function<Expr, Expr> sumOfTenfold = term -> Condense.of(
                Reducer.SUM,
                List.of(i),
                convert(multiply(convert(term, Atom.LONG), Constant.of(Atom.LONG, 10)), Atom.INT64));
        assertThat(rule.apply(sumOfTenfold.apply(chars))
                        .orElseThrow()
                        .operands()
                        .get(0))
                .isInstanceOf(Condense.class);
        assertThat(rule.apply(sumOfTenfold.apply(cell(Atom.LONG, i)))).isEmpty();
    }

    @Test
    void condensesByGroupsOnlyOnEquality() {
        Rule rule = new CondenseByGroups(integers, folding);
        Expr key = convert(chars, Atom.INT64);
        Expr grouped = rule.apply(Condense.of(Reducer.SUM, List.of(i), convert(Exprs.equal(key, j), Atom.INT64)))
                .orElseThrow();
        assertThat(((Read) grouped.operands().get(1)).source())
                .isInstanceOfSatisfying(
                        Tally.class, tally -> assertThat(tally.groups()).isEqualTo(256));
        assertThat(rule.apply(
                        Condense.of(Reducer.SUM, List.of(i), convert(Exprs.not(Exprs.equal(key, j)), Atom.INT64))))
                .isEmpty();
        assertThat(rule.apply(Condense.of(Reducer.SUM, List.of(i), convert(less(key, j), Atom.INT64))))
                .isEmpty();
    }
}
