/**
 * From the text of WCPS to terms, and so to rasql's syntax tree. Each node keeps its place in that text, so the binder's
 * errors point there too. ANTLR's types stay in this package.
 */
@NullMarked
package io.tilefuse.ogc.wcps;

import org.jspecify.annotations.NullMarked;
