/**
 * What an expression is bound to: cells, intervals, domains, points and texts. Here a cell still has its bands, holes
 * and null set, and an array its origin and axis names. The operator trees inside them have none of that.
 */
package io.tilefuse.binder.value;
