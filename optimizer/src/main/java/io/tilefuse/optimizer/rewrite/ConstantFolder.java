package io.tilefuse.optimizer.rewrite;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.tree.Primitive;

/** Applies a primitive to {@linkplain Atom bits}. The engine supplies it, so that the kernels' own code does the work. */
public interface ConstantFolder {
    long apply(Primitive primitive, Atom resultType, Atom operandType, long... bits);
}
