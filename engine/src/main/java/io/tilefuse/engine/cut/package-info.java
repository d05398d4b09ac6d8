/**
 * In comes the plan of a picture. Out goes a {@link io.tilefuse.engine.cut.CutPlan}: a plan for the cells that the server
 * sends, and the program with which a browser finishes them.
 */
package io.tilefuse.engine.cut;
