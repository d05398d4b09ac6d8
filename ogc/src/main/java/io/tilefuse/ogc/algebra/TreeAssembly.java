package io.tilefuse.ogc.algebra;

import io.tilefuse.api.Element;
import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.support.Position;
import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.engine.statement.ForeignStatement;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.grammar.syntax.From;
import io.tilefuse.grammar.syntax.FromCollection;
import io.tilefuse.grammar.syntax.Identifier;
import io.tilefuse.grammar.syntax.Let;
import io.tilefuse.grammar.syntax.Restatement;
import io.tilefuse.grammar.syntax.Statement;
import io.tilefuse.model.exchange.ArrayOutline;
import io.tilefuse.model.type.NullSet;
import io.tilefuse.ogc.coverage.Coverages;
import io.tilefuse.ogc.coverage.GridCoverage;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Collects the {@code from} and {@code let} clauses that the terms of one result need, and makes statements of them. */
public final class TreeAssembly {
    private static final double MOST_INDEX = 1e15;

    private final ForeignStatement statement;
    private final Map<String, From> sources = new LinkedHashMap<>();
    private final List<Let> lets = new ArrayList<>();
    private int variables;

    public TreeAssembly(ForeignStatement statement) {
        this.statement = statement;
    }

    public ForeignStatement statement() {
        return statement;
    }

    /** A name that the trees do not have yet. Those of the query are not used, so none can hide another. */
    public String newVariable() {
        return "v" + variables++;
    }

    /** A collection or a view. */
    public CoverageTerm source(String name, Position place) {
        ArrayOutline array = new Coverages(statement).outline(name);
        From from = sources.computeIfAbsent(
                name, key -> new FromCollection(new Identifier(place, name), new Identifier(place, newVariable())));
        return bare(new Expression.Name(place, from.variable().name()), array.cellType(), GridCoverage.of(name, array));
    }

    /** The picture that is an argument of the statement, counted from 1. */
    public CoverageTerm upload(int argument, Position place) {
        ArrayOutline picture = statement.pictureOutline(argument);
        GridCoverage coverage = GridCoverage.of("upload", picture);
        NullSet nodata = new NullSet(coverage.bands().stream()
                .flatMap(band -> band.nodata().stream().boxed())
                .distinct()
                .map(number -> new NullSet.Range(number, number))
                .toList());
        Expression cells = Trees.call(place, "decode", new Expression.Parameter(place, argument));
        return shared(bare(new Expression.NullValues(place, cells, nodata), picture.cellType(), coverage));
    }

    /** One band is never a struct. */
    private static CoverageTerm bare(Expression array, CellType type, GridCoverage coverage) {
        boolean loneField = type instanceof StructType && type.bands().size() == 1;
        Expression cells = loneField ? new Expression.Field(array.position(), array, "0") : array;
        return CoverageTerm.of(Trees.restated(cells, Restatement.Simply.BARE), coverage, true);
    }

    /** The term as a name after {@code let}, so that its tree is there once however often it is used. */
    public CoverageTerm shared(CoverageTerm term) {
        if (term.tree() instanceof Expression.Literal) {
            return term;
        }
        requireClosed(term);
        Identifier name = new Identifier(term.tree().position(), newVariable());
        lets.add(new Let(name, term.tree()));
        return term.with(new Expression.Name(name.position(), name.name()));
    }

    public Statement.Select select(Expression result) {
        return new Statement.Select(
                result, Optional.empty(), false, List.copyOf(sources.values()), lets, Optional.empty());
    }

    /** What the binder makes of an array. */
    public ArrayOutline outline(CoverageTerm array) {
        return statement.outline(select(array.tree())).orElseThrow();
    }

    /** A text that changes with the cells of the sources. */
    public String version() {
        return statement.version(select(Trees.bool(true)));
    }

    /** The value of a scalar on which the shape of a result depends. The engine computes it now. */
    public double number(WcpsTerm term) {
        CoverageTerm scalar = scalar(term);
        return Trees.literal(scalar.tree()).orElseGet(() -> {
            Element value = compute(scalar);
            if (!(value.cellType().flatMap(CellType::parse).orElse(null) instanceof Atom)) {
                throw ErrorCode.BAD_OPERAND.error("a real number is needed here");
            }
            return value.doubleValue();
        });
    }

    public long index(WcpsTerm term) {
        double number = number(term);
        if (number != Math.rint(number) || Math.abs(number) > MOST_INDEX) {
            throw ErrorCode.INTEGER_EXPECTED.error("%s is no index, which must be a whole number", number);
        }
        return (long) number;
    }

    /** The value of a condition. One that is missing does not hold. */
    public boolean holds(WcpsTerm condition) {
        Element value = compute(scalar(condition));
        if (!value.cellType().equals(Optional.of(Atom.BOOL.toString()))) {
            throw ErrorCode.WHERE_NOT_BOOL
                    .error("a condition is needed here, not a number")
                    .advise("Write a comparison.");
        }
        return value.doubleValue() == 1;
    }

    private Element compute(CoverageTerm scalar) {
        requireClosed(scalar);
        return statement.run(select(scalar.tree()));
    }

    private static CoverageTerm scalar(WcpsTerm term) {
        CoverageTerm cells = term.as(CoverageTerm.class, "a number");
        if (!cells.isScalar() || cells.bands().size() > 1) {
            throw ErrorCode.SCALAR_EXPECTED
                    .error("one number is needed here, not %s", cells.isScalar() ? "several bands" : "a coverage")
                    .advise(cells.isScalar() ? "Pick one, as in c.0." : "Condense it, as in avg(c) or some(c > 0).");
        }
        return cells;
    }

    private static void requireClosed(CoverageTerm term) {
        if (!term.iterators().isEmpty()) {
            throw ErrorCode.BAD_OPERAND
                    .error("this must not depend on an iterator")
                    .advise("An iterator may stand in arithmetic, in subsets, and in the bounds of other iterators.");
        }
    }
}
