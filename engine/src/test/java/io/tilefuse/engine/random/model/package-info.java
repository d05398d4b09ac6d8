/**
 * What rasql means, computed one boxed cell at a time. Values go in and a value, a {@link ModelRefusal} or {@link
 * Undecided} comes out. It is written from the language's definition and uses nothing but the JDK, so that a mistake
 * in the engine's tables cannot be repeated here.
 */
package io.tilefuse.engine.random.model;
