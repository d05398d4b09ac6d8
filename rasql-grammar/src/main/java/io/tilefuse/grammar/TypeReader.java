package io.tilefuse.grammar;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.ComplexType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.grammar.generated.RasqlParser.AxisDefinitionsContext;
import io.tilefuse.grammar.generated.RasqlParser.BaseFieldContext;
import io.tilefuse.grammar.generated.RasqlParser.BaseTypeContext;
import io.tilefuse.grammar.generated.RasqlParser.FieldDefinitionContext;
import io.tilefuse.grammar.generated.RasqlParser.TypeDefinitionContext;
import io.tilefuse.grammar.generated.RasqlParser.TypeNameContext;
import io.tilefuse.grammar.syntax.FieldDefinition;
import io.tilefuse.grammar.syntax.Identifier;
import io.tilefuse.grammar.syntax.Statement;
import io.tilefuse.grammar.syntax.TypeName;
import io.tilefuse.model.space.Interval;
import io.tilefuse.model.type.ArrayType;
import io.tilefuse.model.type.NullSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Token;

/** Reads the names and the definitions of types. */
final class TypeReader {
    private static final Map<String, CellType> BUILT_IN = builtIn();

    private TypeReader() {}

    private static Map<String, CellType> builtIn() {
        Map<String, CellType> types = new HashMap<>();
        Stream.<CellType>concat(Stream.of(Atom.values()), Stream.of(ComplexType.values()))
                .forEach(type -> types.put(type.toString(), type));
        // These two are how the lists of types print them.
        types.put("complex", ComplexType.CFLOAT32);
        types.put("complexd", ComplexType.CFLOAT64);
        return Map.copyOf(types);
    }

    static boolean isBuiltIn(String word) {
        return BUILT_IN.containsKey(word.toLowerCase(Locale.ROOT));
    }

    static TypeName name(TypeNameContext name) {
        Token word = name.type.start;
        CellType type = BUILT_IN.get(Tokens.lowerCase(word));
        if (name.unsigned != null) {
            if (type != Atom.SHORT && type != Atom.LONG) {
                throw Tokens.unexpected(word, "'short' or 'long'").advise("The unsigned type of one byte is char.");
            }
            return new TypeName.Known(Atom.integer(type.bytes(), false));
        }
        return type == null ? new TypeName.Named(Tokens.position(word), word.getText()) : new TypeName.Known(type);
    }

    static Statement create(Identifier name, TypeDefinitionContext definition) {
        if (isBuiltIn(name.name())) {
            throw ErrorCode.TYPE_EXISTS
                    .error("%s is a built-in type", name.name())
                    .advise("Choose another name.")
                    .at(name.position());
        }
        if (definition.arrayType != null) {
            NullSet nulls = definition.nulls == null ? NullSet.NONE : NullSets.build(definition.nulls);
            return new Statement.CreateSetType(name, Tokens.identifier(definition.arrayType), nulls);
        }
        List<FieldDefinition> fields =
                definition.fields.stream().map(TypeReader::field).toList();
        requireDistinct("fields", fields.stream().map(FieldDefinition::name));
        if (definition.axes == null) {
            return new Statement.CreateStructType(name, fields);
        }
        Optional<TypeName> cellType = Optional.ofNullable(definition.cellType).map(TypeReader::name);
        return new Statement.CreateArrayType(name, cellType, fields, axes(definition.axes));
    }

    private static FieldDefinition field(FieldDefinitionContext field) {
        Identifier name = Tokens.identifier(field.field);
        TypeName type = name(field.type);
        if (isBuiltIn(name.name()) && type instanceof TypeName.Named) {
            throw Tokens.unexpected(field.type.start, "a built-in type")
                    .advise("A field's name comes before its type, as in (red char, height float).");
        }
        return new FieldDefinition(name, type);
    }

    private static List<ArrayType.Axis> axes(AxisDefinitionsContext axes) {
        SyntaxLimit.AXES.check(axes.items.size(), axes.start);
        requireDistinct("axes", axes.items.stream().map(Tokens::identifier));
        return axes.items.stream()
                .map(axis -> new ArrayType.Axis(
                        Tokens.name(axis.start), axis.lo == null ? Interval.ALL : BoxReader.interval(axis.lo, axis.hi)))
                .toList();
    }

    /** A field with no name is named by its number. */
    static CellType baseType(BaseTypeContext base) {
        if (base.type != null) {
            return known(base.type);
        }
        List<Identifier> names = new ArrayList<>();
        List<StructType.Field> fields = new ArrayList<>();
        for (BaseFieldContext field : base.fields) {
            boolean named = field.field != null || field.number != null;
            String name = named ? Tokens.name(field.stop) : Integer.toString(fields.size());
            names.add(new Identifier(Tokens.position(field.stop), name));
            fields.add(new StructType.Field(name, known(field.type)));
        }
        requireDistinct("fields", names.stream());
        return new StructType(fields);
    }

    private static CellType known(TypeNameContext name) {
        if (name(name) instanceof TypeName.Known known) {
            return known.type();
        }
        throw Tokens.unexpected(name.start, "a built-in type");
    }

    private static void requireDistinct(String what, Stream<Identifier> names) {
        Set<String> seen = new HashSet<>();
        for (Identifier name : names.toList()) {
            if (!seen.add(name.name())) {
                throw ErrorCode.REPEATED_NAME
                        .error("two %s are named %.100s", what, name.name())
                        .advise("Give each a name of its own.")
                        .at(name.position());
            }
        }
    }
}
