package io.tilefuse.formats.files;

import java.util.List;

/** A location that has a place among folders, and so can be searched for. */
public interface FolderEntry extends FileLocation {
    /** The files and folders in this folder whose names start so, in no order. */
    List<FolderEntry> children(String start);

    /** What has this name in this folder. It may turn out not to exist. */
    FolderEntry child(String name);

    /** Whether there is such a file or folder. A link that leads nowhere counts, so that opening it says what is wrong. */
    boolean exists();

    /** Whether it is a symbolic link, which a search of folders does not follow. */
    default boolean isLink() {
        return false;
    }

    /** Whether this folder is a Zarr store, which counts as one file. */
    default boolean isZarr() {
        return KeyStore.ZARR_MARKS.stream().anyMatch(mark -> child(mark).exists());
    }
}
