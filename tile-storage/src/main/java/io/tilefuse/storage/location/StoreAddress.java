package io.tilefuse.storage.location;

import io.tilefuse.api.support.Internal;
import java.io.Serializable;

/**
 * One of the PostgreSQL databases over which tiles are dealt. Its serialised form holds the password.
 *
 * @param number from 0, which also holds the catalog
 * @param identity tells the store from whatever else may come to answer at its location
 */
@Internal
public record StoreAddress(int number, Location location, String identity) implements Serializable {
    /** The machine that has the store, as its URL names it. */
    public String host() {
        return new PostgresUrl(location.url().orElseThrow()).host();
    }

    @Override
    public String toString() {
        return "store " + number + " (" + location + ")";
    }
}
