/** Random questions along axes, and a naive model of their answers that shares no code with the engine. */
package io.tilefuse.engine.series;
