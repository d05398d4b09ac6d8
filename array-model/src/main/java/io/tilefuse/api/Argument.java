package io.tilefuse.api;

import io.tilefuse.model.PublicApi;

/** What {@code $1}, {@code $2} and so on stand for. None is ever read as part of the statement's text. */
@PublicApi
public sealed interface Argument permits Upload, Scalar {}
