package io.tilefuse.binder.value;

import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Crs;
import io.tilefuse.model.axes.Rotation;
import java.util.Map;
import java.util.Optional;

/** What the axes of an array with {@link Metadata} share. Each holds it, so it lasts as long as one of them does. */
public record SharedMetadata(Optional<Crs> crs, Optional<Rotation> rotation, Map<String, Attribute> attributes) {
    public static final SharedMetadata EMPTY = new SharedMetadata(Optional.empty(), Optional.empty(), Map.of());
}
