package io.tilefuse.geometry.feature;

import java.util.List;
import java.util.Optional;

/**
 * What one file of shapes holds.
 *
 * @param crs the name of the system that its format or its text says it is in
 */
public record Features(List<Feature> all, Optional<String> crs) {}
