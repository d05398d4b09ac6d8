package io.tilefuse.engine.queries;

import io.tilefuse.api.Element;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.type.CellType;
import io.tilefuse.formats.Formats;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.formats.raw.RawCells;
import io.tilefuse.grammar.Rasql;
import io.tilefuse.model.exchange.ArrayOutline;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import io.tilefuse.model.type.NullSet;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a statement gave. */
sealed interface StatementOutcome {
    /** The statement was refused, or failed while its result was read. */
    record Refusal(RasqlException error) implements StatementOutcome {
        @Override
        public String toString() {
            return String.valueOf(error.getMessage());
        }
    }

    /** The elements of a result. */
    record Answer(List<Item> items) implements StatementOutcome {
        /** The ways in which a script may write this answer, the fullest first. */
        Stream<String> spellings() {
            return Stream.<Function<Item, String>>of(
                            item -> words(item.type(), item.domain(), item.content()),
                            item -> words(item.type(), item.content()),
                            item -> words(item.domain(), item.content()),
                            Item::content,
                            item -> words("text", item.bytes().replace("\0", "\\0")))
                    .map(spelling -> items.isEmpty()
                            ? "nothing"
                            : items.stream().map(spelling).collect(Collectors.joining("\n")));
        }

        private static String words(String... words) {
            return Stream.of(words).filter(word -> !word.isEmpty()).collect(Collectors.joining(" "));
        }

        @Override
        public String toString() {
            return spellings().findFirst().orElseThrow();
        }
    }

    /**
     * One element. Its type and domain are empty if it has none.
     *
     * @param content an array's cells as CSV, or the text of anything else
     * @param bytes what a client is sent, read as text
     */
    record Item(String type, String domain, String content, String bytes) {
        static Item of(Element element) {
            String type = element.cellType().orElse("");
            String domain = element.domain().orElse("");
            byte[] bytes = element.bytes();
            String text = new String(bytes, StandardCharsets.UTF_8).stripTrailing();
            return new Item(
                    type, domain, domain.isEmpty() ? text : csv(bytes, cellType(type), Domain.parse(domain)), text);
        }

        /** Turns {@code (a char, b long)} into {@code struct{char, long}}, which has a parser. */
        private static CellType cellType(String type) {
            return Rasql.parseCellType(type.replaceAll("[^(,]+ (\\w+[,)])", "$1")
                    .replace("(", "struct{")
                    .replace(')', '}'));
        }

        private static String csv(byte[] cells, CellType type, Domain domain) {
            Queue<Tile> runs = RawCells.over(Bytes.of(cells), type, domain).tiles(domain).stream()
                    .map(TileRef::load)
                    .collect(Collectors.toCollection(ArrayDeque::new));
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            try {
                Formats.encoder("csv", "", ArrayOutline.plain(type, domain, NullSet.NONE))
                        .write(domain, runs::poll, out);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return out.toString(StandardCharsets.UTF_8);
        }
    }
}
