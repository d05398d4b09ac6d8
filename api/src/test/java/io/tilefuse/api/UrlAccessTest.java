package io.tilefuse.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.api.support.Credentials;
import java.net.URI;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** These URLs are only compared. Nothing is asked of them. */
class UrlAccessTest {
    private static final FileAccess ACCESS =
            FileAccess.none().withUrls(List.of("https://data.test/open", "s3://bucket/my scenes/"));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            https://data.test/open/a..b.tif?x=/../    | true
            HTTPS://DATA.test:443/%6fpen/a.tif        | true
            https://me:word@data.test/open            | true
            s3://bucket/my%20scenes/a.tif             | true
            https://data.test/opened/a.tif            | false
            https://data.test/open%2Fa.tif            | false
            https://data.test/open/../a.tif           | false
            https://data.test/open/%2e%2E/a.tif       | false
            https://data.test/open/%252e%252e/a.tif   | false
            https://data.test/open/x%2F..%2F..%2Fa    | false
            https://data.test/open/..%5Ca.tif         | false
            https://data.test/open/..;/a.tif          | false
            https://data.test/open/%c0%ae%c0%ae/a.tif | false
            https://data.test.other.test/open/a.tif   | false
            https://data.test@other.test/open/a.tif   | false
            https://data.test:8443/open/a.tif         | false
            http://data.test/open/a.tif               | false
            s3://bucket2/my%20scenes/a.tif            | false
            s3://bucket/                              | false
            """)
    void aPrefixCoversOnlyWhatLiesUnderIt(URI url, boolean allowed) {
        assertThat(ACCESS.allows(url)).isEqualTo(allowed);
    }

    @ParameterizedTest
    @ValueSource(strings = {"data.test/open", "https://", "file:///tmp", "https://me:hush@data.test", "s3://b/a/.."})
    void aPrefixMustBeAPlainUrl(String prefix) {
        assertThatThrownBy(() -> ACCESS.withUrls(List.of(prefix)))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageNotContaining("hush");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            from "https://me:a b@c@h.test/a@b.nc?s=1 2" as c | from "https://********@h.test/a@b.nc?*****" as c
            from 'HTTP://me:a/b@h.test:80/a.nc' as c         | from 'HTTP://******@h.test:80/a.nc' as c
            from " /vsicurl/ftp://me:pw@h.test/a b?s=1" as c | from " /vsicurl/ftp://*****@h.test/a b?***" as c
            cannot read az://box/a.nc?sig=1                  | cannot read az://box/a.nc?*****
            cannot read http://me:cut                        | cannot read http://******
            http://h.test:80: s3://b/a?.nc http://[::1]/a?b  | http://h.test:80: s3://b/a?.nc http://[::1]/a?*
            """)
    void credentialsAreHiddenInTexts(String text, String shown) {
        assertThat(Credentials.hiddenIn(text)).isEqualTo(shown);
    }

    @Test
    void aUrlInANameReachesToItsEnd() {
        assertThat(Credentials.quoted("https://h.test/my \"a\".nc?sig=S"))
                .isEqualTo("\"https://h.test/my \"a\".nc?*****\"");
    }
}
