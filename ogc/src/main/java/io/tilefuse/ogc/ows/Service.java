package io.tilefuse.ogc.ows;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A value of the parameter {@code service}. */
public enum Service {
    WCS("2.0.1", "2.1.0", "2.0.0", "2.0", "2.1"),
    WMS("1.3.0", "1.1.1"),
    WMTS("1.0.0");

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> versions;

    Service(String... versions) {
        this.versions = List.of(versions);
    }

    /** The first is what a client gets that asks for none. */
    public List<String> versions() {
        return versions;
    }

    public static Optional<Service> named(String name) {
        return Stream.of(values())
                .filter(service -> service.name().equalsIgnoreCase(name))
                .findFirst();
    }
}
