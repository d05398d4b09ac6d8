package io.tilefuse.model.tree;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.space.Domain;
import java.util.List;

/** Stands for a number that is given later, such as one of a monoid's state while its program is written. */
public record Placeholder(Atom type, int number) implements Source {
    public static Expr read(Atom type, int number) {
        return Read.of(new Placeholder(type, number), List.of());
    }

    @Override
    public Domain domain() {
        return Domain.POINT;
    }
}
