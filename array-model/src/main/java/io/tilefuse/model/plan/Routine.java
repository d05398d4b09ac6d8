package io.tilefuse.model.plan;

import java.io.Serializable;
import java.util.List;

/**
 * A program that reads and stores only what its caller hands it, with the values of its arguments.
 *
 * @param arguments {@linkplain Atom bits}, by slot
 */
public record Routine(Program program, List<Long> arguments) implements Serializable {}
