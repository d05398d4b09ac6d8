/** What each format implements: a file of datasets to read, or an encoder of cells. */
package io.tilefuse.formats.contract;
