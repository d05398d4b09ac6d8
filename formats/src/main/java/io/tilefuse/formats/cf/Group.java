package io.tilefuse.formats.cf;

import io.tilefuse.model.axes.Attribute;
import java.util.List;
import java.util.Map;

/**
 * One group of a container, without the groups inside it.
 *
 * @param path such as {@code model/run1}, or empty for the root
 */
public record Group(String path, Map<String, Attribute> attributes, List<Variable> variables) {}
