package io.tilefuse.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.storage.location.Location;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LocationTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            jdbc:postgresql://db1:5433/scenes?user=me&password=secret    | jdbc:postgresql://db1:5433/scenes
            jdbc:postgresql://[::1]/scenes?password=secret&currentSchema=Old | jdbc:postgresql://[::1]/scenes?currentSchema=old
            jdbc:postgresql://a,b:1/scenes?sslpassword=secret            | jdbc:postgresql://a,b:1/scenes
            jdbc:postgresql:scenes                                       | jdbc:postgresql:scenes
            """)
    void aUrlIsNamedWithoutItsSecrets(String url, String name) {
        assertThat(Location.parse(url)).hasToString(name).returns(Optional.empty(), Location::folder);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "postgresql://me:secret@db1/scenes",
                "jdbc:postgresql://me:secret@db1/scenes",
                "jdbc:postgresql://db1:5432?password=secret",
                "jdbc:postgresql://db1/scenes&password=secret",
                "jdbc:postgresql://db1/scenes;password=secret",
                "jdbc:postgresql://db1/scenes?password=secret%",
                "jdbc:postgresql://db1/scenes?currentSchema=a\"secret",
                "JDBC:mysql://db1/scenes?password=secret"
            })
    void whatIsMeantAsAUrlNeverBecomesAFolderOrAMessage(String url) {
        assertThatThrownBy(() -> Location.parse(url))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageNotContaining("secret");
    }
}
