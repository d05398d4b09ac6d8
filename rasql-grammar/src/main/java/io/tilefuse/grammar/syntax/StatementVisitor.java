package io.tilefuse.grammar.syntax;

/** A pass that handles every kind of statement. */
public interface StatementVisitor<R> {
    R select(Statement.Select statement);

    R insert(Statement.Insert statement);

    R update(Statement.Update statement);

    R retile(Statement.Retile statement);

    R delete(Statement.Delete statement);

    R deleteSteps(Statement.DeleteSteps statement);

    R createCollection(Statement.CreateCollection statement);

    R dropCollection(Statement.DropCollection statement);

    R createView(Statement.CreateView statement);

    R dropView(Statement.DropView statement);

    R alterCollectionType(Statement.AlterCollectionType statement);

    R renameCollection(Statement.RenameCollection statement);

    R createStructType(Statement.CreateStructType statement);

    R createArrayType(Statement.CreateArrayType statement);

    R createSetType(Statement.CreateSetType statement);

    R dropType(Statement.DropType statement);

    R begin(Statement.Begin statement);

    R commit(Statement.Commit statement);

    R rollback(Statement.Rollback statement);

    R explain(Statement.Explain statement);
}
