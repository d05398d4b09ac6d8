package io.tilefuse.api.support;

import java.io.Serializable;

/** A place in a statement's text. Both numbers count from 1. */
public record Position(int line, int column) implements Serializable {
    /** The place of a node that a program made, and no text has. An error there points nowhere. */
    public static final Position NOWHERE = new Position(0, 0);
}
