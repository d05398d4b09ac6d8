/** Seeded data and queries over it. A size comes in; stored arrays go out, with answers worked out in plain Java. */
package io.tilefuse.benchmarks.data;
