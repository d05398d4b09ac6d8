package io.tilefuse.engine.statement;

import io.tilefuse.api.ArrayPart;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.Result;
import io.tilefuse.api.support.Position;
import io.tilefuse.binder.contract.Answer;
import io.tilefuse.engine.session.Scope;
import io.tilefuse.engine.statement.PlanCache.KeptPlan;
import io.tilefuse.engine.statement.PlanCache.PlanKey;
import io.tilefuse.engine.task.Observer;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.grammar.syntax.FromCollection;
import io.tilefuse.grammar.syntax.Identifier;
import io.tilefuse.grammar.syntax.Statement;
import io.tilefuse.grammar.syntax.StatementVisitor;
import io.tilefuse.storage.Claim;
import io.tilefuse.storage.contract.Change;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;

/** Parses a statement and sends it where it is carried out. */
public final class Statements implements StatementVisitor<Result> {
    private final Execution execution;
    private final PlanCache<Answer> plans;
    private final PlanKey key;
    private final Optional<KeptPlan<Answer>> earlier;

    public Statements(Execution execution, PlanCache<Answer> plans) {
        this(execution, plans, execution.planKey(false));
    }

    Statements(Execution execution, PlanCache<Answer> plans, PlanKey key) {
        this.execution = execution;
        this.plans = plans;
        this.key = key;
        this.earlier = plans.find(key, execution);
    }

    public Result run() {
        Statement statement = earlier.<Statement>map(KeptPlan::select).orElseGet(execution::statement);
        if (!(statement instanceof Statement.Commit || statement instanceof Statement.Rollback)) {
            execution.scope().requireUsable();
        }
        return statement.accept(this);
    }

    /** Does some work whose mistakes point at a name. */
    static <T> T at(Identifier name, Supplier<T> work) {
        return at(name.position(), work);
    }

    static <T> T at(Position place, Supplier<T> work) {
        try {
            return work.get();
        } catch (RasqlException mistake) {
            throw mistake.at(place);
        }
    }

    @Override
    public Result select(Statement.Select select) {
        if (select.into().isPresent()) {
            Identifier target = select.into().get();
            return execution.write(
                    Claim.allOf(target.name()),
                    (change, evaluator) -> new SelectInto(new Writes(change, evaluator), select, target).run());
        }
        Evaluator evaluator = execution.reader(Observer.NONE);
        Optional<ArrayPart> part = execution.wantedPart();
        if (part.isPresent()) {
            return new LazyResults(execution, evaluator, select).give(part.get());
        }
        Combinations combinations = new Combinations(evaluator, select.from(), select.lets());
        int[] passing = combinations.passing(select.where());
        return new Answers(
                execution,
                evaluator,
                Result.Kind.RETRIEVAL,
                passing.length,
                n -> passing.length == 1
                        ? keptAnswer(select, evaluator, combinations, passing[n])
                        : combinations.planner(passing[n]).answer(select.result()));
    }

    /** An answer is kept only if it is a plan, and binding it computed nothing that would then be a kept result. */
    private Answer keptAnswer(Statement.Select select, Evaluator evaluator, Combinations combinations, int number) {
        String version = combinations.versions(number);
        if (earlier.isPresent() && earlier.get().version().equals(version) && execution.isSelfContained()) {
            return earlier.get().plan();
        }
        int runs = evaluator.runs();
        Answer answer = combinations.planner(number).answer(select.result());
        if (evaluator.runs() == runs && !(answer instanceof Answer.Text)) {
            plans.keep(key, new KeptPlan<>(execution.snapshot().structTypes(), select, version, answer), execution);
        }
        return answer;
    }

    @Override
    public Result explain(Statement.Explain explain) {
        Answer text = new Answer.Text(
                Answer.Kind.STRING, Explanation.of(execution, explain).withSources());
        return new Answers(execution, execution.reader(Observer.NONE), Result.Kind.RETRIEVAL, 1, n -> text);
    }

    @Override
    public Result insert(Statement.Insert insert) {
        long[] oids =
                execution.write(Claim.NOTHING, (change, evaluator) -> new Writes(change, evaluator).insert(insert));
        Evaluator evaluator = execution.reader(Observer.NONE);
        return new Answers(
                execution,
                evaluator,
                Result.Kind.INSERT,
                oids.length,
                n -> evaluator
                        .planner(Map.of(), List.of())
                        .answer(new Expression.OidLiteral(insert.collection().position(), oids[n])));
    }

    @Override
    public Result update(Statement.Update update) {
        return write(update.target(), update.where(), writes -> writes.update(update));
    }

    @Override
    public Result retile(Statement.Retile retile) {
        return write(retile.target(), retile.where(), writes -> writes.retile(retile));
    }

    @Override
    public Result delete(Statement.Delete delete) {
        return write(delete.target(), delete.where(), writes -> writes.delete(delete));
    }

    @Override
    public Result deleteSteps(Statement.DeleteSteps delete) {
        return write(delete.target(), delete.where(), writes -> writes.deleteSteps(delete));
    }

    @Override
    public Result createCollection(Statement.CreateCollection create) {
        return define(
                create.name(),
                change -> change.createCollection(
                        create.name().name(), create.setType().name()));
    }

    @Override
    public Result dropCollection(Statement.DropCollection drop) {
        return define(drop.name(), change -> Types.dropCollection(drop.name().name(), change));
    }

    @Override
    public Result createView(Statement.CreateView create) {
        return at(
                create.name(),
                () -> write(create.name(), writes -> {
                    new ViewCreation(writes.change(), writes.evaluator()).create(create);
                    return 0;
                }));
    }

    @Override
    public Result dropView(Statement.DropView drop) {
        return define(drop.name(), change -> change.dropView(drop.name().name()));
    }

    @Override
    public Result alterCollectionType(Statement.AlterCollectionType alter) {
        return define(
                alter.name(),
                change -> change.alterCollection(
                        alter.name().name(), alter.setType().name()));
    }

    @Override
    public Result renameCollection(Statement.RenameCollection rename) {
        return define(
                rename.name(),
                change -> change.renameCollection(
                        rename.name().name(), rename.newName().name()));
    }

    @Override
    public Result createStructType(Statement.CreateStructType create) {
        return define(
                create.name(),
                change -> change.createStructType(create.name().name(), Types.struct(create.fields(), change.base())));
    }

    @Override
    public Result createArrayType(Statement.CreateArrayType create) {
        return define(create.name(), change -> change.createArrayType(Types.array(create, change.base())));
    }

    @Override
    public Result createSetType(Statement.CreateSetType create) {
        return define(create.name(), change -> change.createSetType(Types.set(create, change.base())));
    }

    @Override
    public Result dropType(Statement.DropType drop) {
        return define(drop.name(), change -> change.dropType(drop.name().name()));
    }

    @Override
    public Result begin(Statement.Begin begin) {
        return execution.control(Scope::begin);
    }

    @Override
    public Result commit(Statement.Commit commit) {
        return execution.control(Scope::commit);
    }

    @Override
    public Result rollback(Statement.Rollback rollback) {
        return execution.control(Scope::rollback);
    }

    private Result write(Identifier subject, ToIntFunction<Writes> work) {
        return write(Claim.allOf(subject.name()), work);
    }

    private Result write(FromCollection target, Optional<Expression> where, ToIntFunction<Writes> work) {
        String name = target.collection().name();
        return write(where.isPresent() ? Claim.someArraysOf(name) : Claim.allOf(name), work);
    }

    private Result write(Claim claim, ToIntFunction<Writes> work) {
        return execution.write(
                claim, (change, evaluator) -> new UpdateResult(work.applyAsInt(new Writes(change, evaluator))));
    }

    private Result define(Identifier name, Consumer<Change> work) {
        return at(
                name,
                () -> write(name, writes -> {
                    work.accept(writes.change());
                    return 0;
                }));
    }
}
