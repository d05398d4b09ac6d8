package io.tilefuse.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.formats.io.FileBytes;
import io.tilefuse.formats.io.Spool;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BytesTest {
    @ParameterizedTest
    @ValueSource(longs = {0, 200_000, Long.MAX_VALUE})
    void aSpoolGivesBackWhatWasWrittenWhereverItLies(long memoryLimit) throws IOException {
        byte[] data = Fixtures.randomBytes(1, 700_001);
        Random random = new Random(2);
        try (Spool spool = new Spool(memoryLimit)) {
            for (int done = 0; done < data.length; ) {
                spool.write(data[done++]);
                int count = Math.min(random.nextInt(100_000), data.length - done);
                spool.write(data, done, count);
                done += count;
            }
            assertThat(spool.open().readAllBytes()).isEqualTo(data);
            for (int n = 0; n < 50; n++) {
                int from = random.nextInt(data.length);
                ByteBuffer part = ByteBuffer.allocate(random.nextInt(data.length - from));
                spool.read(from, part);
                assertThat(part.flip().mismatch(ByteBuffer.wrap(data, from, part.limit())))
                        .isEqualTo(-1);
            }
            assertThatThrownBy(() -> spool.read(data.length, ByteBuffer.allocate(1)))
                    .isInstanceOf(IndexOutOfBoundsException.class);
        }
    }

    @Test
    void aClosedSpoolCannotBeRead() throws IOException {
        Spool spool = new Spool(0);
        spool.write(1);
        spool.close();
        assertThatThrownBy(() -> spool.open().read()).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void aFileIsReadAtAnyPlace(@TempDir Path folder) throws IOException {
        byte[] data = Fixtures.randomBytes(3, 600_000);
        try (FileBytes file = FileBytes.open(Files.write(folder.resolve("cells"), data))) {
            ByteBuffer part = ByteBuffer.allocate(590_000);
            file.read(7, part);
            assertThat(part.array()).isEqualTo(Arrays.copyOfRange(data, 7, 590_007));
        }
    }

    @Test
    void aFileThatCannotBeReadIsNamed(@TempDir Path folder) throws IOException {
        Path path = folder.resolve("cells");
        Fixtures.assertRefused(
                () -> FileBytes.open(path), ErrorCode.CONVERSION_FAILED, path.toString(), "no such file");
        Fixtures.assertRefused(() -> FileBytes.open(folder), ErrorCode.CONVERSION_FAILED, "folder");
        try (FileBytes file = FileBytes.open(Files.write(path, new byte[10]))) {
            Files.write(path, new byte[5]);
            Fixtures.assertRefused(() -> file.read(0, ByteBuffer.allocate(10)), ErrorCode.CONVERSION_FAILED, "shorter");
        }
    }
}
