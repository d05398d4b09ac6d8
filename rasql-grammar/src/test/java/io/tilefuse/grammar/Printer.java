package io.tilefuse.grammar;

import io.tilefuse.api.type.Atom;
import io.tilefuse.grammar.syntax.ClipShape;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.grammar.syntax.ExpressionVisitor;
import io.tilefuse.grammar.syntax.Identifier;
import io.tilefuse.grammar.syntax.IteratorDeclaration;
import io.tilefuse.grammar.syntax.Reduction;
import io.tilefuse.grammar.syntax.TypeName;
import io.tilefuse.grammar.syntax.Vertex;
import io.tilefuse.model.array.MemoryArray;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Prints a tree as Lisp would, so that its grouping is plain. A literal shows its type unless that is long. */
final class Printer implements ExpressionVisitor<String> {
    @Override
    public String literal(Expression.Literal literal) {
        String value = number((Atom) literal.type(), literal.bits().get(0));
        return literal.type() == Atom.LONG ? value : literal.type() + ":" + value;
    }

    @Override
    public String text(Expression.Text text) {
        return '"' + text.value() + '"';
    }

    @Override
    public String arrayLiteral(Expression.ArrayLiteral literal) {
        MemoryArray cells = literal.cells();
        Stream<List<String>> channels = cells.load().channels().stream()
                .map(channel -> IntStream.range(0, channel.length())
                        .mapToObj(cell -> number(channel.type(), channel.get(cell)))
                        .toList());
        return node("array", cells.cellType(), cells.domain(), channels.toList());
    }

    @Override
    public String oidLiteral(Expression.OidLiteral literal) {
        return "#" + literal.oid();
    }

    @Override
    public String name(Expression.Name name) {
        return name.name();
    }

    @Override
    public String parameter(Expression.Parameter parameter) {
        return "$" + parameter.number();
    }

    @Override
    public String star(Expression.Star star) {
        return "*";
    }

    @Override
    public String range(Expression.Range range) {
        return node(":", range.lo(), range.hi());
    }

    @Override
    public String brackets(Expression.Brackets brackets) {
        return print(brackets.items());
    }

    @Override
    public String subset(Expression.Subset subset) {
        return node("subset", subset.source(), subset.selector());
    }

    @Override
    public String namedSubset(Expression.NamedSubset subset) {
        return node(
                "named",
                subset.source(),
                subset.axes().stream().map(a -> node(a.axis(), a.selection())).toList());
    }

    @Override
    public String field(Expression.Field field) {
        return node(".", field.source(), field.name());
    }

    @Override
    public String operation(Expression.Operation operation) {
        return node(operation.operator(), operation.operands().toArray());
    }

    @Override
    public String call(Expression.Call call) {
        Reduction clauses = call.reduction();
        return call.function()
                + print(call.arguments())
                + clauses.along().stream().map(axis -> " along " + axis.text()).collect(Collectors.joining())
                + clauses.count().map(count -> " count " + print(count)).orElse("")
                + clauses.window()
                        .map(window -> window.length()
                                        .map(length -> " rolling " + print(length))
                                        .orElse(" running")
                                + (window.centered() ? " centered" : ""))
                        .orElse("")
                + clauses.least()
                        .map(least -> " least " + print(least.amount()) + (least.isShare() ? "%" : ""))
                        .orElse("")
                + clauses.every().map(unit -> " every " + unit.name()).orElse("")
                + clauses.by().map(unit -> " by " + unit.name()).orElse("")
                + (clauses.zones().isEmpty() ? "" : " zones" + print(clauses.zones()))
                + clauses.cover().map(word -> " " + word.name()).orElse("")
                + clauses.weights()
                        .map(weights -> " weighted " + print(weights))
                        .orElse("");
    }

    @Override
    public String sel(Expression.Sel sel) {
        return node(
                "sel",
                sel.source(),
                sel.criteria().stream()
                        .map(criterion -> criterion.subject().text()
                                + criterion
                                        .part()
                                        .map(part -> "." + part.name())
                                        .orElse("")
                                + print(criterion.values())
                                + criterion.manner().map(Identifier::name).orElse(""))
                        .collect(Collectors.joining(" ")));
    }

    @Override
    public String restated(Expression.Restated restated) {
        return restated.how() + "(" + restated.source().accept(this) + ")";
    }

    @Override
    public String missing(Expression.Null missing) {
        return "null";
    }

    @Override
    public String cast(Expression.Cast cast) {
        Object type =
                cast.type() instanceof TypeName.Named named ? named.name() : ((TypeName.Known) cast.type()).type();
        return node("cast", type, cast.operand());
    }

    @Override
    public String labelled(Expression.Labelled labelled) {
        return node(
                "label",
                labelled.source(),
                labelled.name().stream().toList(),
                labelled.units().stream().toList());
    }

    @Override
    public String struct(Expression.Struct struct) {
        return node("struct", struct.fields().toArray());
    }

    @Override
    public String nullValues(Expression.NullValues clause) {
        return node(
                "nulls",
                clause.source(),
                clause.nulls().ranges().stream().map(r -> r.lo() + ":" + r.hi()).toList());
    }

    @Override
    public String caseOf(Expression.Case choice) {
        List<String> branches = choice.branches().stream()
                .map(b -> node("when", b.condition(), b.result()))
                .toList();
        return node("case", choice.subject().stream().toList(), branches, choice.otherwise());
    }

    @Override
    public String marray(Expression.Marray marray) {
        return node("marray", marray.variables(), marray.body());
    }

    @Override
    public String condense(Expression.Condense sum) {
        return node(
                "condense",
                sum.operator(),
                sum.variables(),
                sum.filter().stream().toList(),
                sum.body());
    }

    @Override
    public String concat(Expression.Concat concat) {
        return node("concat", concat.operands(), concat.axis().text());
    }

    @Override
    public String flip(Expression.Flip flip) {
        return node("flip", flip.source(), flip.axis().text());
    }

    @Override
    public String sort(Expression.Sort sort) {
        String order = sort.descending() ? "desc" : "asc";
        return node("sort", sort.source(), sort.axis().text(), sort.variable(), order, sort.key());
    }

    @Override
    public String clip(Expression.Clip clip) {
        return node(clip.withCoordinates() ? "clip+" : "clip", clip.source(), shape(clip.shape()));
    }

    private String shape(ClipShape shape) {
        if (shape instanceof ClipShape.Polygons polygons) {
            return node("polygons", polygons.polygons().toArray());
        } else if (shape instanceof ClipShape.LineString line) {
            return node("line", line.vertices());
        } else if (shape instanceof ClipShape.Subspace flat) {
            return node("subspace", flat.vertices());
        } else if (shape instanceof ClipShape.Curtain curtain) {
            return node("curtain", curtain.projection(), shape(curtain.mask()));
        }
        ClipShape.Corridor corridor = (ClipShape.Corridor) shape;
        return node(
                "corridor", corridor.projection(), shape(corridor.path()), shape(corridor.mask()), corridor.discrete());
    }

    private static String number(Atom type, long bits) {
        return type.isFloating() ? Double.toString(type.toDouble(bits)) : Long.toString(bits);
    }

    private String node(String head, Object... parts) {
        return Stream.of(parts).map(this::print).collect(Collectors.joining(" ", "(" + head + " ", ")"));
    }

    private String print(Object part) {
        if (part instanceof Expression expression) {
            return expression.accept(this);
        } else if (part instanceof IteratorDeclaration variable) {
            return node(variable.name(), variable.domain());
        } else if (part instanceof Vertex vertex) {
            return vertex.coordinates().stream().map(this::print).collect(Collectors.joining(","));
        } else if (part instanceof List<?> list) {
            return list.stream().map(this::print).collect(Collectors.joining(" ", "[", "]"));
        }
        return part.toString();
    }
}
