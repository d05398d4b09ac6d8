package io.tilefuse.formats;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.formats.io.Bytes;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SignaturesTest {
    @Test
    void namesWhatADownloadIsByMistake() {
        Map.of(
                        "\37\213\10",
                        "gunzip",
                        "BZh91AY",
                        "bunzip2",
                        "\n<!DOCTYPE html>",
                        "web page",
                        "a1b2  a.nc",
                        "known format")
                .forEach((start, cause) -> Fixtures.assertRefused(
                        () -> Signatures.detect(Bytes.of(start.getBytes(StandardCharsets.ISO_8859_1)), "a.nc"),
                        ErrorCode.CONVERSION_FAILED,
                        cause));
    }
}
