package io.tilefuse.geometry.feature;

import io.tilefuse.model.axes.Attribute;
import java.util.List;
import java.util.Map;

/** Figures that belong together, and those of their properties that are a text or a number. */
public record Feature(List<Figure> figures, Map<String, Attribute> properties) {}
