package io.tilefuse.grammar;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.grammar.generated.RasqlParser.AlterCollectionContext;
import io.tilefuse.grammar.generated.RasqlParser.BeginContext;
import io.tilefuse.grammar.generated.RasqlParser.CollectionContext;
import io.tilefuse.grammar.generated.RasqlParser.CommitContext;
import io.tilefuse.grammar.generated.RasqlParser.CreateCollectionContext;
import io.tilefuse.grammar.generated.RasqlParser.CreateTypeContext;
import io.tilefuse.grammar.generated.RasqlParser.CreateViewContext;
import io.tilefuse.grammar.generated.RasqlParser.DeleteContext;
import io.tilefuse.grammar.generated.RasqlParser.DropCollectionContext;
import io.tilefuse.grammar.generated.RasqlParser.DropTypeContext;
import io.tilefuse.grammar.generated.RasqlParser.DropViewContext;
import io.tilefuse.grammar.generated.RasqlParser.InsertContext;
import io.tilefuse.grammar.generated.RasqlParser.QueryContext;
import io.tilefuse.grammar.generated.RasqlParser.RequestContext;
import io.tilefuse.grammar.generated.RasqlParser.RollbackContext;
import io.tilefuse.grammar.generated.RasqlParser.SelectContext;
import io.tilefuse.grammar.generated.RasqlParser.SourceContext;
import io.tilefuse.grammar.generated.RasqlParser.SourcesContext;
import io.tilefuse.grammar.generated.RasqlParser.StepsContext;
import io.tilefuse.grammar.generated.RasqlParser.UpdateContext;
import io.tilefuse.grammar.generated.RasqlParserBaseVisitor;
import io.tilefuse.grammar.syntax.From;
import io.tilefuse.grammar.syntax.FromCollection;
import io.tilefuse.grammar.syntax.Identifier;
import io.tilefuse.grammar.syntax.Let;
import io.tilefuse.grammar.syntax.Statement;
import java.util.List;
import java.util.Optional;
import org.antlr.v4.runtime.TokenStream;
import org.jspecify.annotations.Nullable;

/** Makes a statement's syntax tree from what the parser matched. */
final class StatementBuilder extends RasqlParserBaseVisitor<Statement> {
    private final ExpressionBuilder expressions;

    private final TokenStream tokens;

    StatementBuilder(TokenStream tokens, TextLimits limits) {
        this.tokens = tokens;
        this.expressions = new ExpressionBuilder(limits);
    }

    Statement build(RequestContext request) {
        Statement statement = request.body.accept(this);
        return request.explain == null ? statement : new Statement.Explain(request.analyze != null, statement);
    }

    @Override
    public Statement visitSelect(SelectContext select) {
        return query(select.body);
    }

    Statement.Select query(QueryContext select) {
        List<Let> lets = expressions.lets(select.names);
        return new Statement.Select(
                ExpressionBuilder.labelled(expressions.build(select.result), select.resultName, select.units),
                Optional.ofNullable(select.into).map(StatementBuilder::collection),
                select.replace != null,
                sources(select.from),
                lets,
                expressions.optional(select.where));
    }

    @Override
    public Statement visitInsert(InsertContext insert) {
        List<Let> lets = expressions.lets(insert.names);
        return new Statement.Insert(
                collection(insert.into),
                expressions.build(insert.values),
                sources(insert.from),
                lets,
                LayoutBuilder.build(insert.clauses));
    }

    @Override
    public Statement visitUpdate(UpdateContext update) {
        FromCollection target = target(update.target);
        if (update.assigned == null) {
            return new Statement.Retile(
                    target, LayoutBuilder.build(update.clauses), expressions.optional(update.where));
        }
        List<Let> lets = expressions.lets(update.names);
        return new Statement.Update(
                target,
                Tokens.identifier(update.assigned),
                Optional.ofNullable(update.window).map(new SubsetReader(expressions)::positional),
                expressions.build(update.values),
                sources(update.from),
                lets,
                expressions.optional(update.where));
    }

    @Override
    public Statement visitDelete(DeleteContext delete) {
        StepsContext steps = delete.part;
        if (steps == null) {
            return new Statement.Delete(target(delete.target), expressions.optional(delete.where));
        }
        String side = Tokens.lowerCase(steps.relation);
        if (!side.equals("before") && !side.equals("after")) {
            throw Tokens.unexpected(steps.relation, "before or after");
        }
        String limit = steps.date != null
                ? Tokens.unquoted(steps.date)
                : (steps.sign == null ? "" : "-") + steps.number.getText();
        return new Statement.DeleteSteps(
                target(delete.target),
                Tokens.identifier(steps.axis),
                side.equals("before"),
                limit,
                expressions.optional(delete.where));
    }

    @Override
    public Statement visitCreateCollection(CreateCollectionContext create) {
        return new Statement.CreateCollection(collection(create.subject), Tokens.identifier(create.setType));
    }

    @Override
    public Statement visitCreateType(CreateTypeContext create) {
        return TypeReader.create(Tokens.identifier(create.subject), create.definition);
    }

    @Override
    public Statement visitCreateView(CreateViewContext create) {
        return new Statement.CreateView(
                collection(create.subject),
                create.replace != null,
                query(create.body),
                ViewText.of(create.body, tokens));
    }

    @Override
    public Statement visitDropView(DropViewContext drop) {
        return new Statement.DropView(collection(drop.subject));
    }

    @Override
    public Statement visitAlterCollection(AlterCollectionContext alter) {
        return alter.setType != null
                ? new Statement.AlterCollectionType(collection(alter.subject), Tokens.identifier(alter.setType))
                : new Statement.RenameCollection(collection(alter.subject), collection(alter.newName));
    }

    @Override
    public Statement visitDropCollection(DropCollectionContext drop) {
        return new Statement.DropCollection(collection(drop.subject));
    }

    @Override
    public Statement visitDropType(DropTypeContext drop) {
        return new Statement.DropType(Tokens.identifier(drop.subject));
    }

    @Override
    public Statement visitCommit(CommitContext commit) {
        return new Statement.Commit();
    }

    @Override
    public Statement visitRollback(RollbackContext rollback) {
        return new Statement.Rollback();
    }

    @Override
    public Statement visitBegin(BeginContext begin) {
        return new Statement.Begin();
    }

    private static List<From> sources(@Nullable SourcesContext sources) {
        return sources == null
                ? List.of()
                : sources.items.stream().map(StatementBuilder::source).toList();
    }

    private static From source(SourceContext source) {
        return source.subject == null ? FromFilesBuilder.build(source) : target(source);
    }

    private static FromCollection target(SourceContext source) {
        if (source.subject == null) {
            throw ErrorCode.READ_ONLY_FILES
                    .error("files can only be read")
                    .advise("Copy them into a collection with rasql import or select ... into, and change that.")
                    .at(Tokens.position(source.start));
        }
        Identifier collection = collection(source.subject);
        return new FromCollection(collection, source.alias == null ? collection : Tokens.identifier(source.alias));
    }

    private static Identifier collection(CollectionContext collection) {
        Identifier first = Tokens.identifier(collection.first);
        if (collection.afterPort == null) {
            return first;
        }
        // To ignore another host would answer from the wrong database.
        if (!first.name().equalsIgnoreCase("localhost")) {
            throw ErrorCode.NOT_SUPPORTED
                    .error("a statement cannot reach a collection on the host %.100s", first.name())
                    .advise("Send it to that server, and write the collection's name alone.")
                    .at(first.position());
        }
        return Tokens.identifier(collection.afterPort);
    }
}
