/**
 * A query as the optimizer hands it over: a graph of stages. A {@link io.tilefuse.model.plan.Fragment} is one fused
 * loop nest, which becomes one kernel, and a {@link io.tilefuse.model.plan.Gather} fetches cells whose places are
 * computed. A plan says what is computed; tasks, threads and memory are the engine's choice.
 */
package io.tilefuse.model.plan;
