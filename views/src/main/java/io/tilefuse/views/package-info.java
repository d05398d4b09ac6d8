/** Ways to look at an array without fetching all of it. */
@NullMarked
package io.tilefuse.views;

import org.jspecify.annotations.NullMarked;
