package io.tilefuse.grammar;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.ComplexType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.grammar.generated.RasqlLexer;
import io.tilefuse.model.array.MemoryArray;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Reads one {@code <[0:1] 1, 2>} straight into its channels, keeping none of its tokens. */
final class ArrayLiteralReader {
    private final Supplier<Token> tokens;
    private final Token opening;
    private Token current;

    // The cell that was read last.
    private boolean isStruct;
    private final List<CellType> bands = new ArrayList<>();
    private final List<LiteralValue> numbers = new ArrayList<>();

    /** A reader of what follows the opening {@code <}. It takes no token past the closing one. */
    ArrayLiteralReader(Supplier<Token> tokens, Token opening) {
        this.tokens = tokens;
        this.opening = opening;
        this.current = tokens.get();
    }

    MemoryArray read() {
        Domain domain = domain();
        cell();
        CellType type = cellType();
        List<CellType> firstBands = List.copyOf(bands);
        // A number and its separator take two characters, so a domain too large for the text is never allocated.
        int room = (opening.getInputStream().size() - opening.getStartIndex()) / (2 * numbers.size());
        int capacity = domain.cells() <= room ? (int) domain.cells() : 0;
        List<Channel> channels = type.channels().stream()
                .map(atom -> Channel.allocate(atom, capacity))
                .toList();
        int count = 0;
        while (true) {
            for (int n = 0; count < capacity && n < channels.size(); n++) {
                channels.get(n).set(count, numbers.get(n).bits());
            }
            count++;
            if (!accept(RasqlLexer.COMMA) && !accept(RasqlLexer.SEMICOLON)) {
                break;
            }
            Token start = current;
            cell();
            if (isStruct != (type instanceof StructType) || !bands.equals(firstBands)) {
                throw mixedTypes(type, start);
            }
        }
        requireEnd(domain, count);
        return new MemoryArray(type, domain, new Tile(domain, channels));
    }

    private Domain domain() {
        List<Interval> axes = new ArrayList<>();
        expect(RasqlLexer.OPEN_BRACKET, "'['");
        do {
            Token start = current;
            long lo = bound();
            expect(RasqlLexer.COLON, "':'");
            axes.add(BoxReader.interval(lo, bound(), start));
            SyntaxLimit.AXES.check(axes.size(), start);
        } while (accept(RasqlLexer.COMMA));
        expect(RasqlLexer.CLOSE_BRACKET, "',' or ']'");
        return Domain.of(axes);
    }

    private long bound() {
        Token sign = sign();
        return LiteralValue.whole(sign, expect(RasqlLexer.INTEGER, "an integer"));
    }

    private void cell() {
        bands.clear();
        numbers.clear();
        isStruct = atStruct();
        if (!isStruct) {
            band();
            return;
        }
        accept(RasqlLexer.STRUCT);
        expect(RasqlLexer.OPEN_BRACE, "'{'");
        do {
            if (atStruct()) {
                throw ErrorCode.NESTED_CELL
                        .error("the cells of an array cannot hold structs within structs")
                        .advise("List all the fields in one pair of braces.")
                        .at(Tokens.position(current));
            }
            SyntaxLimit.BANDS.check(bands.size() + 1, current);
            band();
        } while (accept(RasqlLexer.COMMA));
        expect(RasqlLexer.CLOSE_BRACE, "',' or '}'");
    }

    private boolean atStruct() {
        return current.getType() == RasqlLexer.OPEN_BRACE || current.getType() == RasqlLexer.STRUCT;
    }

    private void band() {
        boolean isComplex =
                current.getType() == RasqlLexer.WORD && current.getText().equalsIgnoreCase("complex");
        bands.add(isComplex ? complex() : number());
    }

    private ComplexType complex() {
        Token start = advance();
        expect(RasqlLexer.OPEN_PARENTHESIS, "'('");
        Atom real = number();
        expect(RasqlLexer.COMMA, "','");
        Atom imaginary = number();
        expect(RasqlLexer.CLOSE_PARENTHESIS, "')'");
        return ComplexType.withParts(real)
                .filter(type -> real == imaginary)
                .orElseThrow(() -> ErrorCode.COMPLEX_PARTS
                        .error("a complex number cannot have parts of the types %s and %s", real, imaginary)
                        .advise("Write two shorts, two longs, two floats or two doubles, as in complex(1.5, 2.0).")
                        .at(Tokens.position(start)));
    }

    private Atom number() {
        Token sign = sign();
        if (!LiteralValue.isConstant(current)) {
            throw unexpected("a literal");
        }
        LiteralValue number = LiteralValue.of(sign, advance());
        numbers.add(number);
        return number.type();
    }

    private CellType cellType() {
        return isStruct ? StructType.numbered(bands) : bands.get(0);
    }

    private RasqlException mixedTypes(CellType first, Token cell) {
        return ErrorCode.MIXED_LITERAL_TYPES
                .error("this cell has the type %.100s, but the array's first has %.100s", cellType(), first)
                .advise("Give every cell the same suffix. A minus makes a type signed: write -1o, 2o and not -1c, 2c.")
                .at(Tokens.position(cell));
    }

    private void requireEnd(Domain domain, int count) {
        if (current.getType() == RasqlLexer.GREATER_EQUAL) {
            throw unexpected("'>'").advise("Put a blank between the array's closing > and the =.");
        }
        if (current.getType() != RasqlLexer.GREATER) {
            throw unexpected("',', ';' or '>'");
        }
        if (count != domain.cells()) {
            throw ErrorCode.WRONG_LITERAL_COUNT
                    .error("the domain %s needs %d cells, but the literal has %d", domain, domain.cells(), count)
                    .advise("Both bounds of an axis belong to it: [0:2] has three cells.")
                    .at(Tokens.position(opening));
        }
    }

    private @Nullable Token sign() {
        return current.getType() == RasqlLexer.MINUS || current.getType() == RasqlLexer.PLUS ? advance() : null;
    }

    private boolean accept(int type) {
        boolean found = current.getType() == type;
        if (found) {
            advance();
        }
        return found;
    }

    private Token expect(int type, String expected) {
        if (current.getType() != type) {
            throw unexpected(expected);
        }
        return advance();
    }

    private Token advance() {
        Token passed = current;
        current = tokens.get();
        return passed;
    }

    private RasqlException unexpected(String expected) {
        boolean atPoint = current.getType() == RasqlLexer.DOT || current.getType() == RasqlLexer.FIELD_NUMBER;
        return Tokens.unexpected(current, expected)
                .advise(atPoint ? SyntaxSuggestions.DECIMAL_POINT : SyntaxSuggestions.ARRAY_LITERAL);
    }
}
