package dev.logwright.broker.partition;

import dev.logwright.runtime.EventLoop;
import java.util.Collection;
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

    // Add your own private fields and helper methods here.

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
        throw new UnsupportedOperationException("not written yet: Purgatory.await");
    }

    /**
     * Tries the conditions filed under {@code key}, oldest first, and completes those that hold. Completing a future
     * runs the code that was waiting for it, which may call this purgatory again and may end other waits.
     */
    void changed(K key) {
        throw new UnsupportedOperationException("not written yet: Purgatory.changed");
    }

    /** Returns how many keys have at least one unfinished wait filed under them. */
    int watchedKeys() {
        throw new UnsupportedOperationException("not written yet: Purgatory.watchedKeys");
    }

    // Add your own private fields and helper methods here.
}
