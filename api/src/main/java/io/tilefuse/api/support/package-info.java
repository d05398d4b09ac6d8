/** What every module needs and no program does: the marks of the API, places in a text, and small helpers. */
package io.tilefuse.api.support;
