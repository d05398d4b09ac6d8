package io.tilefuse.engine.random;

import io.tilefuse.engine.random.model.Binary;
import io.tilefuse.engine.random.model.Box;
import io.tilefuse.engine.random.model.Induced;
import io.tilefuse.engine.random.model.Kind;
import io.tilefuse.engine.random.model.ModelValue;
import io.tilefuse.engine.random.model.Nulls;
import io.tilefuse.engine.random.model.Unary;
import java.util.ArrayList;
import java.util.List;

/** Random operations that go cell by cell. Now and then one has operands that it must refuse. */
record RandomOperations(Generator generator, Dice dice) {
    Term any(RandomScope scope, long[] extents) {
        return switch (dice.below(16)) {
            case 0, 1, 2, 3 ->
                binary(dice.of(Binary.ADD, Binary.SUBTRACT, Binary.MULTIPLY, Binary.DIVIDE), scope, extents);
            case 4 -> binary(dice.of(Binary.DIV, Binary.MOD), scope, extents);
            case 5 -> guardedDivision(scope, extents);
            case 6 -> sameTypes(scope, extents);
            case 7 -> dice.oneIn(2) ? sameTypes(scope, extents) : binary(comparison(), scope, extents);
            case 8 -> condition(scope, extents);
            case 9 ->
                function(
                        dice.among(Unary.values(), f -> !f.isTranscendental() && f != Unary.NOT),
                        generator.term(scope, extents));
            case 10, 11 -> generator.term(scope, extents).cast(generator.samples.kind());
            case 12, 13 -> choice(scope, extents);
            case 14 -> dice.oneIn(3) ? generator.plain(scope, extents) : struct(scope, extents);
            default -> extents.length == 0 || dice.oneIn(3) ? negation(scope, extents) : withNulls(scope, extents);
        };
    }

    Term transcendental(RandomScope scope, long[] extents) {
        return dice.oneIn(3)
                ? binary(dice.of(Binary.POW, Binary.POW, Binary.ATAN2), scope, extents)
                : function(dice.among(Unary.values(), Unary::isTranscendental), generator.term(scope, extents));
    }

    /** A plain bool. */
    Term condition(RandomScope scope, long[] extents) {
        if (scope.depth() > 0 && dice.oneIn(4)) {
            Term left = condition(scope.deeper(), extents);
            return dice.oneIn(4)
                    ? function(Unary.NOT, left)
                    : left.with(dice.of(Binary.AND, Binary.OR, Binary.XOR), condition(scope.deeper(), extents));
        }
        Term operand = generator.plain(scope, extents);
        Kind kind = operand.type().kind(0);
        if (dice.oneIn(7)) {
            boolean negated = dice.oneIn(2);
            return operand.map(negated ? "(%s is not null)" : "(%s is null)", value -> Induced.isNull(value, negated));
        } else if (kind == Kind.BOOL) {
            return operand;
        } else if (!kind.isFloating() && operand.sample().nulls().isEmpty() && dice.oneIn(6)) {
            return operand.with(Binary.BIT, Term.literal(Kind.LONG, dice.between(0, dice.of(2, kind.bits - 1))));
        }
        return operand.with(comparison(), dice.oneIn(3) ? generator.plain(scope, extents) : threshold(operand));
    }

    /** Compares the first band with a literal. */
    Term test(Term operand) {
        Term plain = operand.type().isStruct() ? operand.band(0, true) : operand;
        return plain.type().is(Kind.BOOL) ? plain : plain.with(comparison(), threshold(plain));
    }

    private Binary comparison() {
        return dice.of(Binary.EQUAL, Binary.UNEQUAL, Binary.LESS, Binary.AT_MOST, Binary.GREATER, Binary.AT_LEAST);
    }

    /** A literal that is often one of the operand's own numbers. */
    private Term threshold(Term operand) {
        Kind kind = dice.oneIn(2) ? operand.type().kind(0) : generator.samples.kind();
        return dice.oneIn(3)
                ? generator.literal(kind)
                : Term.literal(
                        kind,
                        kind.convert(operand.sample()
                                .shown(0, dice.below(operand.box().cells()))));
    }

    /** A second operand: a literal, a scalar or another array. */
    private Term partner(RandomScope scope, long[] extents) {
        return switch (dice.below(8)) {
            case 0, 1, 2 -> generator.literal(generator.samples.kind());
            case 3 -> generator.term(scope, Generator.SCALAR);
            default -> generator.term(scope, extents);
        };
    }

    private Term binary(Binary operation, RandomScope scope, long[] extents) {
        Term first = generator.term(scope, extents);
        Term second = partner(scope, dice.oneIn(60) ? Box.point(extents.length, axis -> 2) : extents);
        return dice.oneIn(4) ? second.with(operation, first) : first.with(operation, second);
    }

    private Term sameTypes(RandomScope scope, long[] extents) {
        Term first = generator.term(scope, extents);
        Term other = partner(scope, extents);
        Term second = dice.oneIn(20) ? other : other.as(first.type());
        if (extents.length > 0 && dice.oneIn(2)) {
            return Term.apply(
                    "(%s overlay %s)", List.of(first, second), both -> Induced.overlay(both.get(0), both.get(1)));
        }
        return first.with(dice.of(Binary.MIN, Binary.MAX, Binary.MIN, Binary.MAX, comparison()), second);
    }

    private static Term function(Unary function, Term operand) {
        return operand.map("(" + function + "(%s))", function::apply);
    }

    private Term negation(RandomScope scope, long[] extents) {
        ModelValue minusOne = ModelValue.scalar(Kind.OCTET, -1L);
        return generator.term(scope, extents).map("(-%s)", value -> Induced.binary(Binary.MULTIPLY, value, minusOne));
    }

    private Term withNulls(RandomScope scope, long[] extents) {
        Nulls nulls = generator.samples.nulls();
        return generator.term(scope, extents).map("(%s " + nulls + ")", value -> value.with(nulls));
    }

    private Term struct(RandomScope scope, long[] extents) {
        List<Term> fields = new ArrayList<>(List.of(generator.plain(scope, extents)));
        do {
            fields.add(
                    dice.oneIn(4)
                            ? generator.literal(generator.samples.kind())
                            : generator
                                    .plain(scope, extents)
                                    .movedTo(fields.get(0).box().lows()));
        } while (fields.size() < 3 && dice.oneIn(2));
        return Term.struct(fields);
    }

    private Term choice(RandomScope scope, long[] extents) {
        int branches = 1 + dice.below(3);
        boolean byValue = dice.oneIn(4);
        Term subject = byValue ? generator.plain(scope, extents) : condition(scope, extents);
        List<Term> operands = new ArrayList<>();
        List<Term> keys = new ArrayList<>();
        Term first = partner(scope, extents);
        for (int n = 0; n < branches; n++) {
            keys.add(threshold(subject));
            operands.add(
                    byValue ? subject.with(Binary.EQUAL, keys.get(n)) : n == 0 ? subject : condition(scope, extents));
            operands.add(n == 0 ? first : branchLike(first, scope, extents));
        }
        operands.add(branchLike(first, scope, extents));
        Term plain =
                Term.apply("(case" + " when %s then %s".repeat(branches) + " else %s end)", operands, Induced::choose);
        if (!byValue) {
            return plain;
        }
        StringBuilder text = new StringBuilder("(case " + subject.text());
        for (int n = 0; n < branches; n++) {
            text.append(" when " + keys.get(n).text() + " then "
                    + operands.get(2 * n + 1).text());
        }
        text.append(" else " + operands.get(2 * branches).text() + " end)");
        return new Term(text.toString(), plain.outermost(), plain.sample(), plain.meaning());
    }

    private Term branchLike(Term first, RandomScope scope, long[] extents) {
        Term branch = partner(scope, extents);
        return branch.type().bands() == first.type().bands() ? branch : branch.as(first.type());
    }

    private Term guardedDivision(RandomScope scope, long[] extents) {
        Binary division = dice.of(Binary.DIV, Binary.MOD);
        Term dividend = generator.plain(scope, extents);
        Term divisor = generator.plain(scope, extents);
        Term isZero = divisor.with(Binary.EQUAL, Term.literal(Kind.LONG, 0L));
        return Term.apply(
                "(case when %s then %s else " + division.pattern + " end)",
                List.of(isZero, generator.literal(generator.samples.kind()), dividend, divisor),
                all -> Induced.choose(List.of(
                        all.get(0),
                        all.get(1),
                        Induced.binary(division, all.get(2), Induced.unless(all.get(0), all.get(3))))));
    }
}
