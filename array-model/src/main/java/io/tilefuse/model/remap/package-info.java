/** Which cells of one map make each cell of another, as a plan and its runners see it. Maps have rows and then columns. */
package io.tilefuse.model.remap;
