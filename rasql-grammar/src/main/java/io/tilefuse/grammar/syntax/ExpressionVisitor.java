package io.tilefuse.grammar.syntax;

/** A pass that handles every kind of expression. */
public interface ExpressionVisitor<R> {
    R literal(Expression.Literal expression);

    R text(Expression.Text expression);

    R arrayLiteral(Expression.ArrayLiteral expression);

    R oidLiteral(Expression.OidLiteral expression);

    R name(Expression.Name expression);

    R parameter(Expression.Parameter expression);

    R star(Expression.Star expression);

    R range(Expression.Range expression);

    R brackets(Expression.Brackets expression);

    R subset(Expression.Subset expression);

    R namedSubset(Expression.NamedSubset expression);

    R field(Expression.Field expression);

    R operation(Expression.Operation expression);

    R call(Expression.Call expression);

    R cast(Expression.Cast expression);

    R labelled(Expression.Labelled expression);

    R struct(Expression.Struct expression);

    R nullValues(Expression.NullValues expression);

    R caseOf(Expression.Case expression);

    R marray(Expression.Marray expression);

    R condense(Expression.Condense expression);

    R concat(Expression.Concat expression);

    R flip(Expression.Flip expression);

    R sort(Expression.Sort expression);

    R clip(Expression.Clip expression);

    R sel(Expression.Sel sel);

    R restated(Expression.Restated restated);

    R missing(Expression.Null missing);
}
