/**
 * The parser: a statement's text comes in, and a {@linkplain io.tilefuse.grammar.syntax syntax tree} goes out, or else
 * an error that says where the text went wrong and how to mend it. {@link io.tilefuse.grammar.Rasql} is the way in.
 *
 * <pre>
 * text → TokenReader → tokens → GuardedParser → rule contexts → the builders → syntax tree
 * </pre>
 *
 * <p>ANTLR writes the package {@code generated} from the two grammars. Nothing outside this package uses it.
 */
package io.tilefuse.grammar;
