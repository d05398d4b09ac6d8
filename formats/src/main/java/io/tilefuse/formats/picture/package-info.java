/** What TIFF, PNG and JPEG share: which axis runs across, what the bands are called, and cells as rows of pixels. */
package io.tilefuse.formats.picture;
