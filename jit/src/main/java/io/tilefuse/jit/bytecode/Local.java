package io.tilefuse.jit.bytecode;

import io.tilefuse.jit.ir.MachineType;

/**
 * A local variable of the generated method.
 *
 * @param type the type of the number, or of the vector's lanes; for a mask, that of the vectors that it fits
 */
record Local(int number, MachineType type) {}
