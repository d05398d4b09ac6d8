/**
 * Seeded random tests. A seed goes in; out come collections, writes and nested queries, each as rasql text together
 * with what the model makes of it. Only text and raw cells reach the engine, through its public API.
 */
package io.tilefuse.engine.random;
