package io.tilefuse.grammar.syntax;

import io.tilefuse.model.tile.Layout;
import io.tilefuse.model.type.ArrayType;
import io.tilefuse.model.type.NullSet;
import java.util.List;
import java.util.Optional;

/** A statement as it was written. */
public sealed interface Statement {
    <R> R accept(StatementVisitor<R> visitor);

    /** {@code select result into c replace from ... let ... where ...}. */
    record Select(
            Expression result,
            Optional<Identifier> into,
            boolean replace,
            List<From> from,
            List<Let> lets,
            Optional<Expression> where)
            implements Statement {
        public Select {
            from = List.copyOf(from);
            lets = List.copyOf(lets);
        }

        @Override
        public <R> R accept(StatementVisitor<R> visitor) {
            return visitor.select(this);
        }
    }

    /** {@code insert into c values e from ...}. A layout clause that was left out is as in {@link Layout#DEFAULT}. */
    record Insert(Identifier collection, Expression values, List<From> from, List<Let> lets, Layout layout)
            implements Statement {
        public Insert {
            from = List.copyOf(from);
            lets = List.copyOf(lets);
        }

        @Override
        public <R> R accept(StatementVisitor<R> visitor) {
            return visitor.insert(this);
        }
    }

    /** {@code update target set variable[subset] assign values from ... let ... where ...}. */
    record Update(
            FromCollection target,
            Identifier variable,
            Optional<Expression.Brackets> subset,
            Expression values,
            List<From> from,
            List<Let> lets,
            Optional<Expression> where)
            implements Statement {
        public Update {
            from = List.copyOf(from);
            lets = List.copyOf(lets);
        }

        @Override
        public <R> R accept(StatementVisitor<R> visitor) {
            return visitor.update(this);
        }
    }

    /**
     * {@code update target tiling ... where ...}. A layout clause that was left out is as in {@link Layout#DEFAULT}.
     */
    record Retile(FromCollection target, Layout layout, Optional<Expression> where) implements Statement {
        @Override
        public <R> R accept(StatementVisitor<R> visitor) {
            return visitor.retile(this);
        }
    }

    /** {@code delete from target where ...}. */
    record Delete(FromCollection target, Optional<Expression> where) implements Statement {
        @Override
        public <R> R accept(StatementVisitor<R> visitor) {
            return visitor.delete(this);
        }
    }

    /**
     * {@code delete from c along time before "2020"}, or {@code after}.
     *
     * @param limit a date or a number, as it was written
     */
    record DeleteSteps(FromCollection target, Identifier axis, boolean before, String limit, Optional<Expression> where)
            implements Statement {
        @Override
        public <R> R accept(StatementVisitor<R> visitor) {
            return visitor.deleteSteps(this);
        }
    }

    /** {@code create collection c S}. */
    record CreateCollection(Identifier name, Identifier setType) implements Statement {
        @Override
        public <R> R accept(StatementVisitor<R> visitor) {
            return visitor.createCollection(this);
        }
    }

    /** {@code drop collection c}. */
    record DropCollection(Identifier name) implements Statement {
        @Override
        public <R> R accept(StatementVisitor<R> visitor) {
            return visitor.dropCollection(this);
        }
    }

    /**
     * {@code create or replace view v as select ...}.
     *
     * @param text of the query, as it was written
     */
    record CreateView(Identifier name, boolean replace, Select query, String text) implements Statement {
        @Override
        public <R> R accept(StatementVisitor<R> visitor) {
            return visitor.createView(this);
        }
    }

    /** {@code drop view v}. */
    record DropView(Identifier name) implements Statement {
        @Override
        public <R> R accept(StatementVisitor<R> visitor) {
            return visitor.dropView(this);
        }
    }

    /** {@code alter collection c set type S}. */
    record AlterCollectionType(Identifier name, Identifier setType) implements Statement {
        @Override
        public <R> R accept(StatementVisitor<R> visitor) {
            return visitor.alterCollectionType(this);
        }
    }

    /** {@code alter collection c rename to d}. */
    record RenameCollection(Identifier name, Identifier newName) implements Statement {
        @Override
        public <R> R accept(StatementVisitor<R> visitor) {
            return visitor.renameCollection(this);
        }
    }

    /** {@code create type P as (a char, b long)}. */
    record CreateStructType(Identifier name, List<FieldDefinition> fields) implements Statement {
        public CreateStructType {
            fields = List.copyOf(fields);
        }

        @Override
        public <R> R accept(StatementVisitor<R> visitor) {
            return visitor.createStructType(this);
        }
    }

    /** {@code create type T as P mdarray [x, y(0:9)]}. It has either a cell type or inline fields. */
    record CreateArrayType(
            Identifier name, Optional<TypeName> cellType, List<FieldDefinition> inlineFields, List<ArrayType.Axis> axes)
            implements Statement {
        public CreateArrayType {
            inlineFields = List.copyOf(inlineFields);
            axes = List.copyOf(axes);
        }

        @Override
        public <R> R accept(StatementVisitor<R> visitor) {
            return visitor.createArrayType(this);
        }
    }

    /** {@code create type S as set (T null values [...])}. */
    record CreateSetType(Identifier name, Identifier arrayType, NullSet nulls) implements Statement {
        @Override
        public <R> R accept(StatementVisitor<R> visitor) {
            return visitor.createSetType(this);
        }
    }

    /** {@code drop type T}. */
    record DropType(Identifier name) implements Statement {
        @Override
        public <R> R accept(StatementVisitor<R> visitor) {
            return visitor.dropType(this);
        }
    }

    /** {@code begin}. */
    record Begin() implements Statement {
        @Override
        public <R> R accept(StatementVisitor<R> visitor) {
            return visitor.begin(this);
        }
    }

    /** {@code commit}. */
    record Commit() implements Statement {
        @Override
        public <R> R accept(StatementVisitor<R> visitor) {
            return visitor.commit(this);
        }
    }

    /** {@code rollback}. */
    record Rollback() implements Statement {
        @Override
        public <R> R accept(StatementVisitor<R> visitor) {
            return visitor.rollback(this);
        }
    }

    /** {@code explain} before a statement of any other kind. */
    record Explain(boolean analyze, Statement statement) implements Statement {
        @Override
        public <R> R accept(StatementVisitor<R> visitor) {
            return visitor.explain(this);
        }
    }
}
