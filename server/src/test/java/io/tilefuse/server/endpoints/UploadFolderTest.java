package io.tilefuse.server.endpoints;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.FileAccess;
import org.junit.jupiter.api.Test;

class UploadFolderTest {
    /** Paths decide overlaps between imports, and each upload has a folder with a random name. */
    @Test
    void aFileIsKnownByThePathThatItWasSentWith() {
        try (UploadFolder folder = new UploadFolder()) {
            String stored = folder.resolve("run/a.nc").toString();

            assertThat(folder.access(FileAccess.none()).asNamed(stored)).isEqualTo("run/a.nc");
        }
    }
}
