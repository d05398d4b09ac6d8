package io.tilefuse.cli.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PasswordFileTest {
    private static Path saved(Path folder, String text, String permissions) throws IOException {
        Path file = Files.writeString(folder.resolve(".raspass"), text);
        return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(permissions));
    }

    @Test
    void aFileFromWindowsIsReadAndAStrayBlankIsPointedOut(@TempDir Path folder) throws IOException {
        Path file = saved(folder, "\uFEFF# at work\r\neditor:a:é\r\n\r\nreader:other \r\n", "rw-------");
        PasswordFile.Entry first = PasswordFile.find(file, Optional.empty()).orElseThrow();
        assertThat(first).isEqualTo(new PasswordFile.Entry("editor", "a:é", 2));
        assertThat(first.origin()).doesNotContain("blank");
        assertThat(PasswordFile.find(file, Optional.of("reader")).orElseThrow().origin())
                .contains("line 4", "a blank");
        assertThat(PasswordFile.find(file, Optional.of("other"))).isEmpty();
    }

    @Test
    void aFileThatOthersCanReadIsRefused(@TempDir Path folder) throws IOException {
        Path file = saved(folder, "editor:secret", "rw-r--r--");
        assertThatThrownBy(() -> PasswordFile.find(file, Optional.empty())).hasMessageContaining("chmod 600");
    }
}
