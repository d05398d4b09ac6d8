package io.tilefuse.model;

import java.io.Serializable;

/** A place in a statement's text. Both numbers count from 1. */
public record Position(int line, int column) implements Serializable {}
