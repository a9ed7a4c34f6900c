package dev.logwright.groups;

import dev.logwright.wire.ErrorCode;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * The members whose JoinGroup or SyncGroup has not been answered yet. A connection serves one request at a time, so they
 * cannot send heartbeats, and their sessions stand still.
 *
 * @param <R> the answer
 */
final class WaitingRoom<R> {
    private final Map<String, CompletableFuture<R>> waiting = new LinkedHashMap<>();
    private final Consumer<String> onEnter;
    private final Consumer<String> onExit;

    WaitingRoom(Consumer<String> onEnter, Consumer<String> onExit) {
        this.onEnter = onEnter;
        this.onExit = onExit;
    }

    /** Lets a member wait. Whoever holds the future may fail it, which takes the member out again. */
    CompletableFuture<R> enter(String memberId) {
        // It has given up on any earlier request, which must still be answered.
        refuse(memberId, ErrorCode.REBALANCE_IN_PROGRESS);
        var answer = new CompletableFuture<R>();
        waiting.put(memberId, answer);
        onEnter.accept(memberId);
        var unused = answer.whenComplete((value, failure) -> {
            waiting.remove(memberId);
            onExit.accept(memberId);
        });
        return answer;
    }

    Set<String> memberIds() {
        return new LinkedHashSet<>(waiting.keySet());
    }

    void answer(String memberId, R value) {
        Optional.ofNullable(waiting.get(memberId)).ifPresent(answer -> answer.complete(value));
    }

    void answerAll(Function<String, R> valueFor) {
        memberIds().forEach(memberId -> answer(memberId, valueFor.apply(memberId)));
    }

    void refuse(String memberId, ErrorCode error) {
        Optional.ofNullable(waiting.get(memberId))
                .ifPresent(answer -> answer.completeExceptionally(Refusals.of(error)));
    }

    void refuseAll(ErrorCode error) {
        memberIds().forEach(memberId -> refuse(memberId, error));
    }
}
