package io.tilefuse.binder.cell;

import io.tilefuse.api.type.Atom;
import io.tilefuse.binder.value.LookupTables;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tree.Combiner;
import io.tilefuse.model.tree.Condense;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Groups;
import io.tilefuse.model.tree.Index;
import io.tilefuse.model.tree.Operands;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;

/**
 * The points that one result of a condenser is made from.
 *
 * @param groups those of the first index, if only one group's members take part
 * @param group which one that is
 */
public record CondensedPoints(List<Index> over, Optional<Groups> groups, Expr group) {
    public static CondensedPoints all(List<Index> over) {
        return new CondensedPoints(over, Optional.empty(), Constant.index(0));
    }

    Domain space() {
        return Index.space(over);
    }

    Expr condense(Combiner combiner, Expr body) {
        return new Condense(combiner, over, groups, groups.isPresent() ? Operands.of(body, group) : Operands.of(body));
    }

    /** How many there are, as a double. */
    Expr count() {
        if (groups.isEmpty()) {
            return Constant.of(Atom.DOUBLE, (double) space().cells());
        }
        double perMember = (double) space().with(0, 0, 0).cells();
        return LookupTables.read(
                Atom.DOUBLE,
                LongStream.of(groups.get().sizes())
                        .mapToDouble(size -> (double) size * perMember)
                        .toArray(),
                group);
    }

    /** Whether there are any. */
    Expr exist() {
        return groups.isEmpty() ? Constant.TRUE : Exprs.less(Constant.zero(Atom.DOUBLE), count());
    }
}
