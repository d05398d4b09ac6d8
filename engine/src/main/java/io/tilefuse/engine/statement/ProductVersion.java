package io.tilefuse.engine.statement;

import java.util.Objects;

/** The releases that {@code version()} and the command's banner name. */
public final class ProductVersion {
    /** The release of rasdaman whose language this is. Scripts look for it. */
    public static final String RASDAMAN = "10.3.0";

    public static final String TILEFUSE =
            Objects.requireNonNullElse(ProductVersion.class.getPackage().getImplementationVersion(), "(development)");

    private ProductVersion() {}
}
