package io.tilefuse.ogc.wcps;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.support.Position;
import io.tilefuse.ogc.algebra.CoverageTerm;
import io.tilefuse.ogc.algebra.TreeAssembly;
import io.tilefuse.ogc.algebra.WcpsTerm;
import io.tilefuse.ogc.wcps.generated.WcpsParser.ArgumentContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.BracesContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.CallContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.ExpressionContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.SelectionContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.VariableContext;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/** A call, whose arguments are translated as its function asks for them. */
record WrittenCall(WcpsScope scope, CallContext written, Position place) {
    /** In lower case. */
    String function() {
        return written.name().getText().toLowerCase(Locale.ROOT);
    }

    TreeAssembly trees() {
        return scope.trees();
    }

    List<ArgumentContext> arguments() {
        return written.arguments() == null ? List.of() : written.arguments().items;
    }

    int count() {
        return arguments().size();
    }

    ExpressionContext expression(int n) {
        ArgumentContext argument = arguments().get(n);
        if (argument.bounds.size() > 1 || argument.bounds.get(0).expression() == null) {
            throw ErrorCode.UNEXPECTED_TOKEN
                    .error(
                            "%s takes a value here, and no bounds",
                            written.name().getText())
                    .at(GuardedWcpsParser.place(argument.start));
        }
        return argument.bounds.get(0).expression();
    }

    <T> T argument(int n, Function<WcpsTerm, T> use) {
        return scope.term(expression(n), use);
    }

    CoverageTerm array(int n) {
        return argument(n, WcpsTerm::array);
    }

    Optional<String> string(int n) {
        return n < count() ? Optional.of(argument(n, WcpsTerm::string)) : Optional.empty();
    }

    /** A bare word, such as an axis's label. It may also be in quotes. */
    String word(int n) {
        return word(expression(n));
    }

    String word(ExpressionContext expression) {
        return expression instanceof VariableContext word && word.name().VARIABLE() == null
                ? word.getText()
                : scope.term(expression, WcpsTerm::string);
    }

    /** An argument that names axes or a factor, with or without braces around it. A lone item stays what it is. */
    WcpsTerm axes(int n) {
        if (!(expression(n) instanceof BracesContext braces) || braces.selections() == null) {
            return argument(n, term -> term);
        }
        List<SelectionContext> items = braces.selections().items;
        if (items.size() > 1) {
            return new WrittenSubsets(scope).of(braces.selections());
        }
        return WcpsScope.at(items.get(0).start, () -> new WrittenSubsets(scope).term(items.get(0)));
    }
}
