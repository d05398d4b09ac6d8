package io.tilefuse.binder.value;

import io.tilefuse.model.exchange.ArrayOutline;

/** The arguments of {@code encode}. */
public record Encoding(String format, String parameters, ArrayOutline array) {}
