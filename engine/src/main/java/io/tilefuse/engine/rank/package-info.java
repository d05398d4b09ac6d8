/** Values in, one exact quantile for each lane out, in bounded memory however long the lanes are. */
package io.tilefuse.engine.rank;
