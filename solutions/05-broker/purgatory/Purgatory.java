package dev.logwright.broker.partition;

import dev.logwright.runtime.EventLoop;
import dev.logwright.runtime.Timer;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/**
 * Where requests wait: a fetch for records to arrive, a produce for replicas to catch up. The loop's thread cannot
 * sleep on their behalf, so each leaves a condition here, filed under the keys whose changes could make it true.
 *
 * @param <K> something that can change, such as a partition
 */
final class Purgatory<K> {
    private final EventLoop loop;

    private final Map<K, Set<Wait>> waitsByKey = new LinkedHashMap<>();

    private record Wait(BooleanSupplier condition, CompletableFuture<Boolean> outcome) {}

    Purgatory(EventLoop loop) {
        this.loop = loop;
    }

    /**
     * Waits for a condition. The future completes with true as soon as the condition is seen to hold, and with false if
     * the timeout passes first. The condition is tried now, and after that only when one of {@code keys} has {@link
     * #changed}. If it does not hold now and the timeout is 0 or less, the answer is false at once.
     *
     * <p>The caller may end the wait early by completing or cancelling the future. However a wait ends, its condition
     * is never tried again. Once the loop has run the tasks that are ready, it has no timer and no entry under any key.
     *
     * @param keys perhaps none, and perhaps with repeats
     * @param condition neither throws nor calls this purgatory
     */
    CompletableFuture<Boolean> await(Collection<K> keys, long timeoutMillis, BooleanSupplier condition) {
        boolean holdsNow = condition.getAsBoolean();
        if (holdsNow || timeoutMillis <= 0) {
            return CompletableFuture.completedFuture(holdsNow);
        }
        var wait = new Wait(condition, new CompletableFuture<>());
        Set<K> watched = new LinkedHashSet<>(keys);
        for (K key : watched) {
            waitsByKey.computeIfAbsent(key, absent -> new LinkedHashSet<>()).add(wait);
        }
        Timer timer = loop.schedule(timeoutMillis, () -> wait.outcome().complete(false));
        var unused = wait.outcome().whenComplete((outcome, failure) -> {
            timer.cancel();
            watched.forEach(key -> forget(key, wait));
        });
        return wait.outcome();
    }

    /**
     * Tries the conditions filed under {@code key}, oldest first, and completes those that hold. Completing a future
     * runs the code that was waiting for it, which may call this purgatory again and may end other waits.
     */
    void changed(K key) {
        // A copy, because ending a wait takes it out of the set.
        for (Wait wait : List.copyOf(waitsByKey.getOrDefault(key, Set.of()))) {
            if (!wait.outcome().isDone() && wait.condition().getAsBoolean()) {
                wait.outcome().complete(true);
            }
        }
    }

    /** Returns how many keys have at least one unfinished wait filed under them. */
    int watchedKeys() {
        return waitsByKey.size();
    }

    private void forget(K key, Wait wait) {
        waitsByKey.computeIfPresent(key, (present, waits) -> {
            waits.remove(wait);
            return waits.isEmpty() ? null : waits;
        });
    }
}
