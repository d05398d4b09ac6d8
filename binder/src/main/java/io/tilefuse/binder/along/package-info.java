/** What goes on along an axis: which cells each result of a condenser is made from, and the moving and filling of cells. */
package io.tilefuse.binder.along;
