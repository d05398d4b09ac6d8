/** What the benchmarks measure with: queries come in, and checked answers, times and tables go out. */
package io.tilefuse.benchmarks.rig;
