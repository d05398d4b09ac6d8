/** The declared types of arrays and collections, and the null sets that go with them. */
package io.tilefuse.model.type;
