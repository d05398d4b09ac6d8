package io.tilefuse.client;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.api.ServerException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;

class PartReaderTest {
    private static final String TRICKY = "\r\r\n-\r\n--edg\r\n\r\n\r";
    private static final String BODY =
            "--edge\r\nA: 1: 2\r\n\r\n" + TRICKY + "\r\n--edge\r\nb: 3\r\n\r\n\r\n--edge--\r\n";

    @Test
    void neverAsksWhatIsAvailable() throws IOException {
        byte[] body =
                ("--b\r\na: 1\r\n\r\n" + "x".repeat(200_000) + "\r\n--b--\r\n").getBytes(StandardCharsets.US_ASCII);
        InputStream trickling = new ByteArrayInputStream(body) {
            @Override
            public synchronized int read(byte[] target, int offset, int length) {
                return super.read(target, offset, Math.min(length, 1000));
            }

            @Override
            public synchronized int available() {
                throw new AssertionError("that makes an HTTP connection read ahead without a limit");
            }
        };
        PartReader parts = new PartReader(trickling, "multipart/mixed; boundary=b", IllegalStateException::new);
        assertThat(parts.next().readAllBytes()).hasSize(200_000);
    }

    @Test
    void findsThePartsHoweverTheyArrive() {
        for (int step = 1; step <= BODY.length(); step++) {
            PartReader parts = inSteps(BODY, step);
            PartReader.Part first = parts.next();
            assertThat(first.header("a")).contains("1: 2");
            assertThat(first.readAllBytes()).asString(US_ASCII).isEqualTo(TRICKY);
            PartReader.Part second = parts.next();
            assertThat(second.header("b")).contains("3");
            assertThat(second.read()).isEqualTo(-1);
        }
    }

    @Test
    void aPartThatWasPassedCannotBeRead() {
        PartReader parts = inSteps(BODY, 5);
        PartReader.Part first = parts.next();
        assertThat(parts.next().header("b")).contains("3");
        assertThatThrownBy(first::read).hasMessageContaining("moved on");
    }

    @Test
    void aCutPartIsNotWhole() {
        for (int length = 0; length < BODY.indexOf("--edge\r\nb") + "--edge".length(); length++) {
            String cut = BODY.substring(0, length);
            assertThatThrownBy(() -> inSteps(cut, 7).next().readAllBytes(), cut).hasMessageContaining("broke off");
        }
    }

    @Test
    void aHeaderMayBeLongAndContentMayEndLikeALine() {
        String type = "band char, ".repeat(20_000) + "last char";
        for (String content : new String[] {"", "\r", "\n", "\r\n", "\n--", " \t"}) {
            String body = "--edge\r\ntype: " + type + "\r\n\r\n" + content + "\r\n--edge--\r\n";
            PartReader.Part part = inSteps(body, 5000).next();
            assertThat(part.header("type")).contains(type);
            assertThat(part.readAllBytes()).asString(US_ASCII).isEqualTo(content);
        }
    }

    private static PartReader inSteps(String body, int step) {
        InputStream stream = new ByteArrayInputStream(body.getBytes(US_ASCII)) {
            @Override
            public synchronized int read(byte[] into, int offset, int length) {
                return super.read(into, offset, Math.min(length, step));
            }
        };
        return new PartReader(stream, "multipart/related; boundary=edge", ServerException::brokeOff);
    }

    @Test
    void aPartOfKnownLengthIsTheSameHoweverItIsRead() throws IOException {
        String content = TRICKY.repeat(5000);
        String body = "--edge\r\na: 1\r\n\r\n" + content + "\r\n--edge\r\nb: 3\r\n\r\n\r\n--edge--\r\n";
        for (int step : new int[] {7, 4096, 50_000, body.length()}) {
            for (int block : new int[] {1000, 40_000, 2 * body.length()}) {
                PartReader parts = inSteps(body, step);
                PartReader.Part part = parts.next();
                part.expect(content.length());
                StringBuilder read = new StringBuilder();
                byte[] into = new byte[block];
                for (int count = part.read(into); count >= 0; count = part.read(into)) {
                    read.append(new String(into, 0, count, US_ASCII));
                }
                assertThat(read.toString()).isEqualTo(content);
                assertThat(parts.next().header("b")).contains("3");
            }
        }
    }

    @Test
    void aPartOfAnotherLengthThanExpectedIsNotWhole() {
        for (int error : new int[] {-1, 1}) {
            PartReader.Part part = inSteps(BODY, 7).next();
            part.expect(TRICKY.length() + error);
            assertThatThrownBy(part::readAllBytes).isInstanceOf(ServerException.class);
        }
    }
}
