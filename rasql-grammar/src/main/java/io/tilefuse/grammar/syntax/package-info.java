/**
 * The syntax tree: what the parser makes of a statement's text, and what the binder reads. It is immutable, keeps the
 * positions that errors point at, and says nothing of what its names mean.
 */
package io.tilefuse.grammar.syntax;
