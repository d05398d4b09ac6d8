package io.tilefuse.engine.statement;

import io.tilefuse.api.Element;
import io.tilefuse.api.Result;
import io.tilefuse.binder.contract.Answer;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;

/** A result whose elements are planned when they are asked for, but for the first, whose mistakes show at once. */
final class Answers implements Result {
    private final Execution execution;
    private final Evaluator evaluator;
    private final Kind kind;
    private final int size;
    private final IntFunction<Answer> answers;
    private final List<Element> first;

    Answers(Execution execution, Evaluator evaluator, Kind kind, int size, IntFunction<Answer> answers) {
        this.execution = execution;
        this.evaluator = evaluator;
        this.kind = kind;
        this.size = size;
        this.answers = answers;
        this.first = size == 0 ? List.of() : List.of(element(0));
    }

    private Element element(int n) {
        evaluator.resources().ticket().meter().startPart(n, size);
        return new AnswerElement(execution, evaluator, answers.apply(n));
    }

    @Override
    public Kind kind() {
        return kind;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Element get(int n) {
        return Objects.checkIndex(n, size) == 0 ? first.get(0) : execution.attempt(() -> element(n));
    }

    @Override
    public void close() {
        execution.close();
    }
}
