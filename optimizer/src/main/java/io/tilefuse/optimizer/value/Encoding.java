package io.tilefuse.optimizer.value;

import io.tilefuse.model.CellType;
import io.tilefuse.model.Domain;
import io.tilefuse.model.NullSet;

/** The arguments of {@code encode}, and what is known of the array before it is computed. */
public record Encoding(String format, String parameters, CellType cellType, Domain domain, NullSet nulls) {}
