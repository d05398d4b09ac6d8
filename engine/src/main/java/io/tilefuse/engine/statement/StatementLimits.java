package io.tilefuse.engine.statement;

import io.tilefuse.grammar.TextLimits;

/**
 * What a database lets each statement ask for.
 *
 * @param queryBytes how much of its intermediate results a plan keeps in memory
 * @param mostCachedScan the bytes of the largest scan whose tiles are worth keeping for later statements
 * @param mayReuse whether there is a cache of results
 */
public record StatementLimits(
        TextLimits text, long queryBytes, long maxResultCells, long mostCachedScan, boolean mayReuse) {}
