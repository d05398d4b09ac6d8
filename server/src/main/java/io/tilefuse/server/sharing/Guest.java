package io.tilefuse.server.sharing;

import java.util.function.BooleanSupplier;

/**
 * Someone who has been let in to a view.
 *
 * @param name the user's, or empty where nobody logs in
 * @param isWelcome whether the credentials that they showed would still do
 */
public record Guest(String name, BooleanSupplier isWelcome) {}
