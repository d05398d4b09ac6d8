package io.tilefuse.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.Request;
import io.tilefuse.engine.view.ArrayView;
import io.tilefuse.engine.view.ArrayViews;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Sampling;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArrayViewsTest {
    @TempDir
    Path folder;

    private static long cell(ArrayViews views, String query, long... offsets) {
        try (ArrayView view = views.open(Request.of(query)).orElseThrow()) {
            return view.sample(Sampling.of(Domain.of(offsets, offsets)))
                    .channel(0)
                    .get(0);
        }
    }

    @Test
    void aKeptQueryFollowsItsArraysAndTypes() {
        try (Fixture fixture = new Fixture(folder, Settings.defaults())) {
            ArrayViews views = fixture.database.runner().newArrayViews();
            fixture.store("c", "GreySet", "<[0:0,0:2] 3c,1c,2c>");
            String sorted = "select sort c along 1 as i by c[0,i] from c";
            for (int again = 0; again < 2; again++) {
                assertThat(cell(views, "select c from c", 0, 1)).isEqualTo(1);
                assertThat(cell(views, sorted, 0, 1)).isEqualTo(2);
                assertThat(cell(views, "select decode(encode(c, \"png\")) from c", 0, 1))
                        .isEqualTo(1);
            }
            fixture.ask("update c set c assign <[0:0,1:1] 9c>");
            assertThat(cell(views, "select c from c", 0, 1)).isEqualTo(9);
            assertThat(cell(views, sorted, 0, 1)).isEqualTo(3);

            String cast = "select (pair) {c + 250, c} from c";
            fixture.ask("create type pair as (a char, b char)");
            assertThat(cell(views, cast, 0, 1)).isEqualTo(255);
            fixture.ask("drop type pair");
            fixture.ask("create type pair as (a short, b char)");
            assertThat(cell(views, cast, 0, 1)).isEqualTo(259);
        }
    }

    @Test
    void aLookupIntoAVastArrayComputesOnlyWhatItNeeds() {
        try (Fixture fixture = new Fixture(folder, Settings.defaults())) {
            String query = "select scale(marray p in [0:999999,0:999999] values (p[0] + 1) * (p[1] + 2) + 3, 4)";
            assertThat(cell(fixture.database.runner().newArrayViews(), query, 9, 21))
                    .isEqualTo(3 * 7 + 3);
        }
    }
}
