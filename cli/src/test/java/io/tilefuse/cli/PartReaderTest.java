package io.tilefuse.cli;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import org.junit.jupiter.api.Test;

class PartReaderTest {
    private static final String TRICKY = "\r\r\n-\r\n--edg\r\n\r\n\r";
    private static final String BODY =
            "--edge\r\nA: 1: 2\r\n\r\n" + TRICKY + "\r\n--edge\r\nb: 3\r\n\r\n\r\n--edge--\r\n";

    @Test
    void findsThePartsHoweverTheyArrive() throws IOException {
        for (int step = 1; step <= BODY.length(); step++) {
            PartReader parts = new PartReader(inSteps(BODY, step), "edge");
            assertThat(parts.nextHeaders()).containsEntry("a", "1: 2");
            assertThat(content(parts)).isEqualTo(TRICKY);
            assertThat(parts.nextHeaders()).containsOnlyKeys("b");
            assertThat(content(parts)).isEmpty();
        }
    }

    @Test
    void aCutPartIsNotWhole() {
        PartReader parts = new PartReader(inSteps(BODY.substring(0, 30), 7), "edge");
        parts.nextHeaders();
        assertThatThrownBy(() -> content(parts)).hasMessageContaining("broke off");
    }

    private static String content(PartReader parts) throws IOException {
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        parts.copyContent(content);
        return content.toString(US_ASCII);
    }

    private static InputStream inSteps(String body, int step) {
        return new ByteArrayInputStream(body.getBytes(US_ASCII)) {
            @Override
            public synchronized int read(byte[] into, int offset, int length) {
                return super.read(into, offset, Math.min(length, step));
            }
        };
    }
}
