package dev.logwright.clients.internal;

import dev.logwright.runtime.Address;
import dev.logwright.runtime.EventLoop;
import dev.logwright.runtime.Timer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One question, put to one broker after another until any of them answers.
 *
 * <p>A dead broker refuses at once, but a paused or unreachable one says nothing for a whole request timeout. So the
 * next is asked after a short silence, and the first answer counts.
 */
final class Inquiry<R> {
    private static final long PATIENCE_MILLIS = 500;

    record Answer<R>(Address broker, R response) {}

    private final EventLoop loop;
    private final Function<Address, CompletableFuture<R>> question;
    private final Deque<Address> unasked;
    private final List<Address> refused = new ArrayList<>();
    private final CompletableFuture<Answer<R>> result = new CompletableFuture<>();
    private int unanswered;
    private int timesPatienceRanOut;
    private Timer patience = () -> {};
    private @Nullable Throwable firstFailure;

    private Inquiry(EventLoop loop, List<Address> brokers, Function<Address, CompletableFuture<R>> question) {
        this.loop = loop;
        this.question = question;
        this.unasked = new ArrayDeque<>(brokers);
    }

    /** If every broker fails, the result fails as the first did. */
    static <R> CompletableFuture<Answer<R>> start(
            EventLoop loop, List<Address> brokers, Function<Address, CompletableFuture<R>> question) {
        var inquiry = new Inquiry<>(loop, brokers, question);
        inquiry.askNext();
        return inquiry.result.whenComplete((answer, failure) -> inquiry.patience.cancel());
    }

    private void askNext() {
        patience.cancel();
        patience = loop.schedule(PATIENCE_MILLIS, this::lostPatience);
        Address broker = unasked.pollFirst();
        if (broker != null) {
            unanswered++;
            int timesBefore = timesPatienceRanOut;
            loop.when(
                    question.apply(broker),
                    response -> result.complete(new Answer<>(broker, response)),
                    failure -> failedAt(broker, failure, timesPatienceRanOut == timesBefore));
        }
    }

    /** One that refused may have started since, and should not have to wait for a silent one to time out. */
    private void lostPatience() {
        timesPatienceRanOut++;
        unasked.addAll(refused);
        refused.clear();
        askNext();
    }

    private void failedAt(Address broker, Throwable failure, boolean atOnce) {
        unanswered--;
        if (atOnce) {
            refused.add(broker);
        }
        if (firstFailure == null) {
            firstFailure = failure;
        }
        if (unasked.isEmpty() && unanswered == 0) {
            result.completeExceptionally(firstFailure);
        } else if (!unasked.isEmpty() && !result.isDone()) {
            askNext();
        }
    }
}
